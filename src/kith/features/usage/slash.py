"""/usage: what today and this conversation have used."""

from collections.abc import AsyncIterator

from kith.agent.slash import Slash
from kith.agent.turn import Turn
from kith.core.tally import Tally
from kith.features.usage.store import used_in


async def usage(turn: Turn, _words: str) -> AsyncIterator[str]:
    today = Tally.total((await turn.space.ledger.by("day", turn.now.date())).values())
    here = await used_in(turn.space.db, turn.thread.id)
    yield f"- Today: {today.in_words}\n- This conversation: {here.in_words}"


SLASH = [Slash(name="usage", about="Show the tokens and cost of today and this chat", run=usage)]
