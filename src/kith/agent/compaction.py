"""Folding the turns that no longer fit into a summary, at once and with no model.

A model writes it up later, in a pause: see the chat feature's `summaries`.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from kith.agent.prompt import describe_groups_again
from kith.agent.turn import Turn
from kith.agent.window import Fitted, fit, summary_room
from kith.core.entries import Entry, Message, Reply, Step, Summary, standing_summary
from kith.core.events import Saved
from kith.core.prompt import Prompt
from kith.core.tokens import clipped, estimate

SAID = 50  # the tokens that an excerpt keeps of what the person said
ANSWERED = 16


def fit_with_summary(
    turn: Turn, opening: Prompt, entries: Sequence[Entry], window: int
) -> tuple[Fitted, Summary | None]:
    """The request that fits, and the new summary that it needs, which is not stored yet."""
    summary, new = standing_summary(entries), None
    fitted = fit(opening, entries, window, summary)
    while fitted.start and turn.thread.listed:  # a client that holds the history gets no summary
        summary = new = folded(turn, summary, fitted.start, window)
        describe_groups_again(turn, summary.upto)
        fitted = fit(opening, entries, window, summary, fitted.whole_from)
    return fitted, new


def folded(turn: Turn, before: Summary | None, upto: int, window: int) -> Summary:
    """`before`, with the newest excerpts that there is room for from the turns up to `upto`."""
    start = before.upto if before else 0
    asides = {e.turn for e in turn.entries if isinstance(e, Message) and e.aside}
    entries = [e for e in turn.entries if start <= e.turn < upto and e.turn not in asides]
    room = summary_room(window)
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
    saved, _ = await turn.save(summary, turn.message)  # whose context may have grown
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
