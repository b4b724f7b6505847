"""Folding the turns that no longer fit into a summary, at once and with no model.

A model writes it up later, in a pause: see the chat feature's `summaries`.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from kith.agent.turn import Turn
from kith.agent.window import Fitted, fit, summary_room
from kith.core.entries import Entry, Message, Reply, Step, Summary, standing_summary
from kith.core.events import Saved
from kith.core.prompt import Prompt
from kith.core.tokens import clipped, estimate

SAID = 50  # the tokens that an excerpt keeps of what the person said
ANSWERED = 16
ASKED_FOR = 8192  # the window that a summary is sized for, if the person asked for it


def fit_with_summary(
    turn: Turn, opening: Prompt, entries: Sequence[Entry], room: int, window: int
) -> tuple[Fitted, Summary | None]:
    """The request that fits in `room`, and the new summary that it needs, which is not stored."""
    summary, new = standing_summary(entries, window), None
    fitted = fit(opening, entries, room, summary)
    while fitted.start and turn.thread.listed:  # a client that holds the history gets no summary
        summary = new = folded(turn, summary, fitted.start, window)
        fitted = fit(opening, entries, room, summary, fitted.whole_from)
    return fitted, new


def folded(turn: Turn, before: Summary | None, upto: int, window: int | None) -> Summary:
    """`before`, with the newest excerpts that there is room for from the turns up to `upto`."""
    start = before.upto if before else 0
    asides = {e.turn for e in turn.entries if isinstance(e, Message) and e.aside}
    entries = [e for e in turn.entries if start <= e.turn < upto and e.turn not in asides]
    room = summary_room(window or ASKED_FOR)
    lines = [*(before.excerpts if before else ()), *_excerpts(entries[-room:])]
    kept = sum(total <= room for total in accumulate(map(estimate, reversed(lines))))
    return Summary(
        id=0,
        conversation=turn.thread.id,
        turn=turn.message.id,
        labels=turn.labels,
        upto=upto,
        window=window,
        excerpts=tuple(lines[len(lines) - kept :]),
        **(before.model_dump(include={"text", "text_upto", "model"}) if before else {}),
    )


async def keep_summary(turn: Turn, summary: Summary) -> Saved:
    summary.id = turn.space.record.new_id()
    [saved] = await turn.save(summary)
    if not turn.thread.off_record:  # the queue is on disk
        await turn.space.queue.add("chat.write_summary", turn.thread.id)
    return saved


def _excerpts(entries: Sequence[Entry]) -> Iterator[str]:
    for entry in entries:
        if isinstance(entry, Message):
            yield f"They said: {_start_of(entry.text, SAID)}"
        elif isinstance(entry, Reply) and entry.text and not entry.unbacked:
            yield f"You said: {_start_of(entry.text, ANSWERED)}"
        elif isinstance(entry, Step) and entry.status == "done" and not entry.undone:
            yield f"Done: {_start_of(entry.title, SAID)}"


def _start_of(text: str, tokens: int) -> str:
    line = " ".join(text[: tokens * 8].split())
    return line if estimate(line) <= tokens else clipped(line, tokens) + "…"
