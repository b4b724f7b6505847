"""Fitting a conversation into a model's window, while keeping its prefix for as long as can be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from pydantic_core import to_json

from kith.agent.history import alternating, is_partial, speeches, summary_speech, without_picture
from kith.core.entries import Call, Entry, Reply, Step, Summary
from kith.core.errors import TooLarge
from kith.core.prompt import PIXELS_A_TOKEN, Prompt, Speech
from kith.core.tokens import clipped, estimate

FRAME = 6  # the tokens that a template puts around each message
BRIEF = 60  # the tokens that an old tool result keeps
REFILL = 0.5  # making more room than is needed leaves the prefix unchanged for many turns
RESERVED = 0.15  # the share that large results leave to the talk before them
LEFT_OUT = "\n[The rest is left out to fit.]"


@dataclass(frozen=True)
class Fitted:
    prompt: Prompt
    tokens: int
    window: int
    start: int  # if turns had to be left out, the first that was not
    whole_from: int  # earlier turns have their tool results cut short


class _Told:
    """One turn as the model is told it."""

    def __init__(self, entries: list[Entry], with_calls: bool) -> None:
        self.id, self._entries, self._with_calls = entries[0].turn, entries, with_calls
        self._tell(entries)

    def abridge(self) -> None:
        entries = map(without_picture, self._entries)
        self._tell([_clip(e, BRIEF) if type(e) is Step else _unsealed(e, BRIEF) for e in entries])

    def drop_pictures(self) -> None:
        self._entries = list(map(without_picture, self._entries))
        self._tell(self._entries)

    def squeeze(self, room: int) -> bool:
        """Shorten its longest results and replies until it fits. False if it never does."""
        longest = room
        while self.cost > room and (longest := longest * 3 // 4) >= BRIEF // 2:
            self._tell([_clip(entry, longest) for entry in self._entries])
        return self.cost <= room

    def _tell(self, entries: list[Entry]) -> None:
        self.said = list(speeches(entries, self._with_calls))
        self.cost = sum(map(_cost, self.said))


def budget_for(prefix: Prompt, window: int) -> int:
    """The tokens left for history, after the prefix and room for the reply."""
    return window - reply_room(window) - size_of(prefix)


def reply_room(window: int) -> int:
    return min(window // 4, 4096)


def size_of(prompt: Prompt) -> int:
    tools = estimate(to_json(prompt.tools).decode()) if prompt.tools else 0
    return estimate(prompt.rules) + tools + sum(map(_cost, prompt.history))


def fit(
    prefix: Prompt,
    entries: Sequence[Entry],
    window: int,
    summary: Summary | None = None,
    whole_from: int = 0,
) -> Fitted:
    """The one function that builds a request. It carries on where the last fitting left off."""
    if summary:
        prefix = replace(prefix, history=(*prefix.history, _within(summary, window)))
    budget, with_calls = budget_for(prefix, window), bool(prefix.tools)
    *before, current = [list(turn) for _, turn in groupby(entries, key=lambda entry: entry.turn)]
    last = next((e.fill for e in reversed(entries) if type(e) is Reply and e.fill), None)
    start, whole_from = 0, max(whole_from, last.whole_from if last and last.window >= window else 0)

    older = [_Told(t, with_calls) for t in before if not summary or t[0].turn >= summary.upto]
    # A message that was refused as too long must not push the rest of the history out.
    older = [told for told in older if told.cost <= budget or len(told.said) > 1]
    for told in older:
        if 0 < told.id < whole_from:
            told.abridge()

    newest = _Told([entry for entry in current if not is_partial(entry)], with_calls)
    reserved = min(_total(older), int(budget * RESERVED))
    if not (newest.squeeze(budget - reserved) or newest.cost <= budget):
        fix = "Shorten the message, or save it as a file and attach that with @."
        if any(speech.pictures for speech in newest.said):
            fix = "Send fewer pictures at once, or pick a model with a larger window."
        raise TooLarge(
            f"This is too long for the model, whose window holds {window:,} tokens. {fix}"
        )

    if _total(older) + newest.cost > budget:
        first = older[0].id
        older, abridged = _make_room(older, budget, newest.cost)
        start = 0 if older and older[0].id == first else (older or [newest])[0].id
        whole_from = max(abridged, whole_from)

    said = [speech for told in (*older, newest) for speech in told.said]
    prompt = replace(prefix, history=tuple(alternating([*prefix.history, *said])))
    return Fitted(prompt, size_of(prefix) + _total(older) + newest.cost, window, start, whole_from)


def summary_room(window: int) -> int:
    return min(window // 10, 2000)


def _within(summary: Summary, window: int) -> Speech:
    """One that was written for a larger window loses its end, and then its oldest excerpts."""
    room, excerpts = summary_room(window), summary.excerpts
    text = _start_of(summary.text, room * 2 // 3 if excerpts else room)
    room -= estimate(text)
    kept = sum(total <= room for total in accumulate(map(estimate, reversed(excerpts))))
    update = {"text": text, "excerpts": excerpts[len(excerpts) - kept :]}
    return summary_speech(summary.model_copy(update=update))


def _make_room(older: list[_Told], budget: int, taken: int) -> tuple[list[_Told], int]:
    """Old results go first, then old turns. The turn being followed up is touched last."""
    *earlier, last = older
    room, whole_from = budget - taken, 0
    if last.cost > room:
        last.drop_pictures()
    target = max(int(budget * REFILL) - taken - last.cost, min(int(budget * RESERVED), room // 2))

    total = _total(earlier)
    for told in earlier:
        if total <= target:
            break
        total -= told.cost
        told.abridge()
        total, whole_from = total + told.cost, told.id + 1
    while total > target:
        total -= earlier.pop(0).cost

    if last.squeeze(room - total):
        return [*earlier, last], whole_from
    return [last] if last.cost <= room else [], whole_from


def _total(turns: Sequence[_Told]) -> int:
    return sum(told.cost for told in turns)


def _cost(speech: Speech) -> int:
    calls = sum(4 * FRAME + estimate(call.arguments + result) for call, result in speech.calls)
    cost = FRAME + estimate(speech.text) + calls + (speech.sealed.tokens if speech.sealed else 0)
    for picture in speech.pictures:
        cost += FRAME + picture.width * picture.height // PIXELS_A_TOKEN
    return cost


def _clip(entry: Entry, tokens: int) -> Entry:
    if isinstance(entry, Reply):
        return _unsealed(entry, tokens).model_copy(update={"text": _start_of(entry.text, tokens)})
    if isinstance(entry, Step):
        call = entry.call
        if estimate(call.arguments) > tokens:
            kept = _start_of(call.arguments, tokens // 2)
            call = Call(id=call.id, name=call.name, arguments=to_json({"was": kept}).decode())
        return entry.model_copy(update={"output": _start_of(entry.output, tokens), "call": call})
    return entry


def _unsealed(entry: Entry, tokens: int) -> Entry:
    """What is sealed cannot be shortened, only left out."""
    is_long = isinstance(entry, Reply) and entry.sealed and entry.sealed.tokens > tokens
    return entry.model_copy(update={"sealed": None}) if is_long else entry


def _start_of(text: str, tokens: int) -> str:
    return text if estimate(text) <= tokens else clipped(text, tokens) + LEFT_OUT
