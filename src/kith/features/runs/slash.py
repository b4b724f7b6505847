"""/run, which sums up how the last reply came about."""

from collections.abc import AsyncIterator

from kith.agent.slash import Slash
from kith.agent.turn import Turn
from kith.core.entries import Message
from kith.features.runs.totals import Totals


async def last_run(turn: Turn, _words: str) -> AsyncIterator[str]:
    said = (entry for entry in reversed(turn.entries) if isinstance(entry, Message))
    if not (message := next((each for each in said if not each.aside), None)):
        yield "There is no run in this conversation yet. Send a message first."
        return
    totals = Totals.of([e for e in turn.entries if e.turn == message.id], turn.space.config)
    yield f"{totals.in_words()}\n\n[Show run {message.id}](/runs/{message.id})"


SLASH = [Slash(name="run", about="Sum up how the last reply came about", run=last_run)]
