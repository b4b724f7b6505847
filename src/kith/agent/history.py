"""From the record to a history that is always valid and fits the model's window."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pydantic_core import to_json

from kith.agent.prompt import GROUP_NOTE
from kith.agent.toolbox import unpack
from kith.core.entries import Call, Entry, Message, Reply, Step
from kith.core.errors import TooLarge
from kith.core.outside import defused, fenced
from kith.core.prompt import Prompt, Speech
from kith.core.tokens import clipped, estimate

FRAME = 6  # the tokens that a template puts around each message
REFILL = 0.6  # dropping more than needed leaves the prefix unchanged for many turns
LEFT_OUT = "\n[The rest is left out to fit.]"


@dataclass(frozen=True)
class Fitted:
    prompt: Prompt
    start: int  # the id of the first turn that it holds, or 0 if none was dropped
    size: int  # the smallest window that would have held it


def budget_for(prefix: Prompt, window: int) -> int:
    """The tokens left for history, after the prefix and room for the reply."""
    tools = estimate(to_json(prefix.tools).decode()) if prefix.tools else 0
    return window - min(window // 4, 4096) - estimate(prefix.rules) - tools


def fit(prefix: Prompt, entries: Sequence[Entry], window: int) -> Fitted:
    """Drop the oldest turns whole, and shorten the newest turn's results only if it must be."""
    budget, with_calls = budget_for(prefix, window), bool(prefix.tools)
    turns = [list(turn) for _, turn in groupby(entries, key=lambda entry: entry.turn)]
    spoken = [(turn[0].turn, list(_speeches(turn, with_calls))) for turn in turns[:-1]]
    newest = _shortened(turns[-1], with_calls, budget, window)

    # A message that was refused as too long must not push the rest of the history out.
    sized = [(start, said, _cost(said)) for start, said in spoken]
    sized = [row for row in sized if row[2] <= budget or len(row[1]) > 1]
    total, first = _cost(newest) + sum(cost for _, _, cost in sized), 0
    if total > budget:
        while first < len(sized) and total > budget * REFILL:
            if first == len(sized) - 1 and total <= budget:
                break
            total -= sized[first][2]
            first += 1

    history = [speech for _, said, _ in sized[first:] for speech in said] + newest
    start = sized[first][0] if first < len(sized) else turns[-1][0].turn
    prompt = replace(prefix, history=tuple(_alternating(history)))
    return Fitted(prompt, start if first else 0, size=window - budget + total)


def _shortened(turn: list[Entry], with_calls: bool, budget: int, window: int) -> list[Speech]:
    turn = [entry for entry in turn if not _is_partial(entry)]  # it is being tried again
    longest = budget
    said = list(_speeches(turn, with_calls))
    while _cost(said) > budget:
        if (longest := longest * 3 // 4) < 30:
            raise TooLarge(
                f"This is too long for the model, whose window holds {window:,} tokens. Shorten "
                "the message, or save it as a file and attach that with @."
            )
        said = list(_speeches([_clip(entry, longest) for entry in turn], with_calls))
    return said


def _clip(entry: Entry, tokens: int) -> Entry:
    if isinstance(entry, Reply):
        return entry.model_copy(update={"text": _start_of(entry.text, tokens)})
    if isinstance(entry, Step):
        call = entry.call
        if estimate(call.arguments) > tokens:
            kept = _start_of(call.arguments, tokens // 2)
            call = Call(id=call.id, name=call.name, arguments=to_json({"was": kept}).decode())
        return entry.model_copy(update={"output": _start_of(entry.output, tokens), "call": call})
    return entry


def _start_of(text: str, tokens: int) -> str:
    return text if estimate(text) <= tokens else clipped(text, tokens) + LEFT_OUT


def _speeches(turn: Sequence[Entry], with_calls: bool) -> Iterator[Speech]:
    made_in: dict[int | None, list[Step]] = defaultdict(list)
    for step in turn:
        if type(step) is Step and step.origin != "direct":  # a direct step's reply says it all
            made_in[step.reply].append(step)

    last_reply = next((entry for entry in reversed(turn) if type(entry) is Reply), None)
    for entry in turn:
        if type(entry) is Message:
            yield Speech("user", _message_text(entry, made_in[None], with_calls))
        elif type(entry) is Reply and (entry is last_reply or not _is_partial(entry)):
            steps = made_in[entry.id]
            text = defused(entry.text) if entry.labels.sources else entry.text
            if steps and with_calls:
                yield Speech("assistant", text, tuple((_sendable(s), _result(s)) for s in steps))
                continue
            if text:
                yield Speech("assistant", text)
            if steps:  # made by another model, earlier in this conversation
                yield Speech("user", "\n".join(f"[{s.title}]\n{_result(s)}" for s in steps))


def _is_partial(entry: Entry) -> bool:
    return type(entry) is Reply and entry.state in ("writing", "cut", "stopped")


def _message_text(message: Message, attached: Sequence[Step], with_calls: bool) -> str:
    """The person's words come last, where a small model attends to them best."""
    context = message.context if with_calls else message.context.partition(f"\n{GROUP_NOTE}")[0]
    parts = [f"[{context}]"] if context else []
    parts += map(_result, attached)
    parts.append(defused(message.text) if message.labels.sources else message.text)
    return "\n\n".join(parts)


def _result(step: Step) -> str:
    if step.status != "done":
        return defused(f"[Not done: {step.output or 'it was interrupted.'}]")
    if step.labels.sources:
        return fenced(step.output, str(step.arguments.get("path", step.tool)))
    return step.output


def _sendable(step: Step) -> Call:
    """Servers reject a whole history for one call with broken arguments or a strange name."""
    call = step.call
    name = call.name if re.fullmatch(r"[\w-]{1,64}", call.name, re.ASCII) else "unknown"
    is_object = call.arguments.lstrip().startswith("{") and unpack(call)[1] is not None
    return Call(id=call.id, name=name, arguments=defused(call.arguments) if is_object else "{}")


def _cost(said: Sequence[Speech]) -> int:
    return sum(
        FRAME
        + estimate(speech.text)
        + sum(4 * FRAME + estimate(call.arguments + result) for call, result in speech.calls)
        for speech in said
    )


def _alternating(history: Sequence[Speech]) -> list[Speech]:
    """Strict templates want the person first, and never the same side twice running."""
    merged: list[Speech] = []
    for speech in history:
        last = merged[-1] if merged else None
        if last and last.calls and speech.role == "user":
            merged += [Speech("assistant", "[I was interrupted.]"), speech]
        elif last and last.role == speech.role and not last.calls:
            merged[-1] = Speech(speech.role, f"{last.text}\n\n{speech.text}".strip(), speech.calls)
        elif last or speech.role == "user":
            merged.append(speech)
    return merged
