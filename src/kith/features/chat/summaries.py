"""Having a model write up the turns that a summary holds only excerpts of."""

from collections.abc import AsyncIterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby

from kith.agent.errand import Errand
from kith.agent.window import summary_room
from kith.core.entries import Entry, Message, Reply, Step, Summary
from kith.core.outside import defused
from kith.core.tokens import clipped, estimate
from kith.models.errors import ModelFailed

LARGEST_PART = 24_000  # tokens; past this, models lose the middle and one call costs too much
ENTRIES_AT_ONCE = 1000
FRAME = 40  # the tokens of the headings
RESULT = 100  # the tokens of a tool's result that are read
SHORTEST = 20  # characters
RUN = 24  # characters; notes seldom hold so long a run twice


class NoSummary(ModelFailed):
    """Asking the same model again would not help."""


async def write_up(errand: Errand, summary: Summary, focus: str = "") -> AsyncIterator[None]:
    """A part at a time, each stored as it is done. It yields before each."""
    thread = errand.about
    longest = summary_room(summary.window) * 2 // 3
    rules = _rules().format(words=longest // 2) + (f"\nKeep above all: {focus}" if focus else "")
    while summary.text_upto < summary.upto:
        yield
        record = errand.space.record
        entries = await record.between(thread.id, summary.text_upto, summary.upto, ENTRIES_AT_ONCE)
        part = _Part(summary, entries)
        text, model = await errand.ask(rules, part.text_for, longest)
        if not _reads_as_notes(text):
            raise NoSummary(
                f"What {model} wrote was no summary. Pick a larger model for background work."
            )

        summary.text, summary.text_upto, summary.model = (
            _whole_lines(text, longest),
            part.end,
            model,
        )
        summary.excerpts = summary.excerpts if part.end < summary.upto else ()
        await errand.space.amend(thread, summary)


class _Part:
    """As many whole turns as a model has room for, after the notes so far."""

    def __init__(self, summary: Summary, entries: Sequence[Entry]) -> None:
        self._notes = summary.text
        self._turns = [(turn, _told(list(of))) for turn, of in groupby(entries, lambda e: e.turn)]
        self._last = summary.upto
        if len(entries) == ENTRIES_AT_ONCE and len(self._turns) > 1:  # its last may be cut
            self._last = self._turns.pop()[0]
        self.end = self._last

    def text_for(self, room: int) -> str:
        room = min(room, LARGEST_PART)
        notes = clipped(self._notes, room // 3)
        room, self.end = room - estimate(notes) - FRAME, self._last
        taken: list[str] = []
        for turn, told in self._turns:
            if taken and estimate(told) > room:
                self.end = turn
                break
            taken.append(clipped(told, room))
            room -= estimate(taken[-1])
        parts = [f"Notes so far:\n{notes}"] if notes else []
        parts += ["The conversation:", *filter(None, taken), "Write the notes now."]
        return defused("\n\n".join(parts))


def _told(turn: Sequence[Entry]) -> str:
    """Memory is left out: the summary may later be read by a model that must not be sent it."""
    lines = []
    for entry in turn:
        if isinstance(entry, Message):
            if entry.aside:
                return ""
            lines.append(f"Person: {entry.text}")
        elif isinstance(entry, Reply) and entry.text and not entry.unbacked:
            lines.append(f"Assistant: {entry.text}")
        elif isinstance(entry, Step):
            result = "" if entry.recalled else " ".join(clipped(entry.output, RESULT).split())
            lines.append(
                f"Tool ({'undone' if entry.undone else entry.status}): {entry.title}. {result}"
            )
    return "\n".join(lines)


def _reads_as_notes(text: str) -> bool:
    """A very small model goes round in circles, or carries on with the conversation."""
    runs = [text[at : at + RUN] for at in range(len(text) - RUN)]
    is_a_dialogue = "Person: " in text and "\nAssistant: " in text
    return len(text) >= SHORTEST and len(set(runs)) >= len(runs) * 2 / 3 and not is_a_dialogue


def _whole_lines(text: str, longest: int) -> str:
    if estimate(text) <= longest:
        return text
    text = clipped(text, longest)
    return text.rpartition("\n")[0] or text


@cache
def _rules() -> str:
    return (files(__package__) / "summary.md").read_text("utf-8").strip()
