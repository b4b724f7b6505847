"""Looking up how to use Kith."""

import asyncio

from kith.agent.tool import Result, tool
from kith.agent.turn import Turn
from kith.core.audience import Effect


@tool(
    effect=Effect.LOOK,
    label="Look in Kith's manual",
    about="Finds the setting, command or page that answers a question about Kith.",
    title="Looked in Kith's manual",
)
async def get_help(turn: Turn, question: str = "") -> Result:
    """Look up how to use Kith, the app that you run in. With no question, list what it can do."""
    from kith.features.help.answers import answer, overview

    if question.strip():
        return Result(await asyncio.to_thread(answer, turn.tools, question))
    features = turn.tools.features.all
    usable = [f.about for f in features if f.cues and any(map(turn.may_use, f.load("tools")))]
    return Result(overview(turn.tools, usable))


TOOLS = [get_help]
