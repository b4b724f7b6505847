"""How the model asks for a group of tools that the message did not bring in."""

from kith.agent.tool import Result, tool
from kith.agent.turn import Turn
from kith.core.audience import Effect


@tool(
    effect=Effect.LOOK,
    label="Look for more tools",
    about="Lets the model find the tools on this page when it needs one.",
    title="Looked for more tools",
)
async def find_tools(turn: Turn, need: str) -> Result:
    """Find the tools that suit a need."""
    if lines := turn.tools.suiting(need, turn.may_use):
        return Result("\n".join(["Call these through use_tool.", *lines]))
    return Result("No other tool suits that.")


TOOLS = [find_tools]
