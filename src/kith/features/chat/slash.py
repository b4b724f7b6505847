"""The commands that act on the conversation in which they are typed."""

from collections.abc import AsyncIterator

from kith.agent.compaction import folded, keep_summary
from kith.agent.errand import Errand
from kith.agent.prompt import opening_for
from kith.agent.slash import Slash
from kith.agent.turn import Turn
from kith.agent.window import fit
from kith.core.entries import Fill, Message, Reply, Summary, standing_summary
from kith.core.errors import KithError
from kith.core.events import Progress, Saved, TurnEvent
from kith.features.chat.summaries import write_up

KEPT_TURNS = 2
USUAL_WINDOW = 8192


async def compact(turn: Turn, focus: str) -> AsyncIterator[TurnEvent | str]:
    before = standing_summary(turn.entries)
    said = [e.id for e in turn.entries if isinstance(e, Message) and not e.aside]
    said = [message for message in said if not before or message >= before.upto]
    if len(said) <= KEPT_TURNS:
        yield "There is nothing to summarise yet. The last two exchanges always stay whole."
        return

    fills = (e.fill for e in reversed(turn.entries) if isinstance(e, Reply) and e.fill)
    window = next((fill.window for fill in fills), USUAL_WINDOW)
    summary = folded(turn, before, said[-KEPT_TURNS], window)
    summary.fill = _fill(turn, summary)
    yield await keep_summary(turn, summary)
    errand = Errand(turn.space, turn.models, "summaries", turn.thread, background=False)
    try:
        async for _ in write_up(errand, summary, focus):
            yield Progress(text="Summarising the earlier messages")
    except KithError as error:
        yield f"The earlier messages are folded into excerpts, as no model wrote them up. {error}"
        return

    summary.fill = _fill(turn, summary)
    await turn.save(summary)
    yield Saved(entry=summary.model_copy())
    yield "The earlier messages are summarised. Nothing was deleted."


def _fill(turn: Turn, summary: Summary) -> Fill:
    fitted = fit(opening_for(turn, can_call=True), turn.entries, summary.window, summary)
    return Fill(tokens=fitted.tokens, window=summary.window)


async def stop(_turn: Turn, _words: str) -> AsyncIterator[str]:
    yield "Stopped."


SLASH = [
    Slash(
        name="compact",
        takes="[what to keep]",
        about="Summarise the earlier messages, to make room",
        run=compact,
    ),
    Slash(name="stop", about="Stop the reply that is being written", run=stop, stops=True),
]
