"""The commands about tools: which there are, and taking back what one did."""

from collections.abc import AsyncIterator

from kith.agent.slash import Slash
from kith.agent.turn import Turn
from kith.agent.undoing import set_undone
from kith.core.entries import Step


async def list_tools(turn: Turn, _words: str) -> AsyncIterator[str]:
    lines = []
    for feature in turn.tools.features.all:
        if labels := [tool.label for tool in feature.load("tools") if turn.may_use(tool)]:
            lines.append(f"- **{feature.about}**: {'; '.join(labels)}")
    yield "\n".join(
        [*lines, "", "Choose which ask first, or are off, in [Tools](/settings/tools)."]
    )


async def undo(turn: Turn, _words: str) -> AsyncIterator[str]:
    steps = (entry for entry in reversed(turn.entries) if isinstance(entry, Step))
    if not (step := next((s for s in steps if s.undo and not s.undone), None)):
        yield "There is nothing recent to undo in this conversation."
        return
    await set_undone(turn.space, turn.tools, step.id, undone=True, anyway=False)
    yield f"Undid “{step.title}”."


SLASH = [
    Slash(name="tools", about="List the tools that Kith may use here", run=list_tools),
    Slash(name="undo", about="Undo the last change that Kith made here", run=undo),
]
