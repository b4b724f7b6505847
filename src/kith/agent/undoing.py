"""Undoing a step, and redoing it. The tool that took it knows how."""

from collections.abc import Callable

from kith.agent.space import Space
from kith.agent.toolbox import Toolbox
from kith.core.entries import Entry, Step
from kith.core.errors import Conflict, NotFound


async def set_undone(
    space: Space,
    tools: Toolbox,
    entry: int,
    undone: bool,
    anyway: bool,
    in_use: Callable[[int], Entry | None] = lambda _: None,
) -> Step:
    """Asking twice does it once, so a double click is harmless. See Turns.entry_in_use."""
    async with space.undoing:
        step = next(iter(await space.record.some([entry])), None)
        if not isinstance(step, Step):
            raise NotFound(f"There is no step {entry}. List them with: kith audit")
        tool = tools.find(step.tool)
        if not (step.undo and tool and tool.undo):
            raise Conflict(f"“{step.title}” left nothing that Kith can undo. Pick another step.")

        if step.undone != undone:
            thread = await space.record.conversations.thread(step.conversation)
            step.undo, step.undone = await tool.undo(space, step.undo, anyway), undone
            for stored in await space.record.with_copies(step):
                if isinstance(same := in_use(stored.id) or stored, Step):
                    same.undo, same.undone = step.undo, undone
                    await space.amend(thread, same)
        return step


async def put_files_back(space: Space, point: str, anyway: bool) -> str:
    """The `undo` of every tool that changes files. The first turn need not import the rest."""
    from kith.agent.workspace import put_back

    return await put_back(space, point, anyway)
