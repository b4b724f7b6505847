"""Letting the model look through past conversations."""

from kith.agent.tool import Result, tool
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.core.labels import Labels, combined
from kith.core.tokens import clipped
from kith.features.history.search import find_messages

MOST = 6
_SPEAKERS = {"you": "The person", "kith": "You", "app": "An app"}


@tool(
    effect=Effect.LOOK,
    label="Search past conversations",
    about="Finds what either of you said before, by its words.",
    title="Searched for “{query}”",
    recalls=True,
)
async def search_history(turn: Turn, query: str) -> Result:
    """Search past conversations for some words."""
    found = await find_messages(turn.space, turn.audience, query, MOST + 1)
    found = [row for row in found if row.entry < turn.message.id][:MOST]
    lines = [
        f"{row.time:%Y-%m-%d} {_SPEAKERS[row.speaker]}: {clipped(row.text, turn.room // MOST)}"
        for row in found
    ]
    labels = combined([Labels(private=True), *(row.labels for row in found)])
    return Result("\n".join(lines) or "Nothing was found.", labels=labels)


TOOLS = [search_history]
