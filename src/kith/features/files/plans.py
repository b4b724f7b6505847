"""A change to files is worked out as a plan, which is first shown and then carried out."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kith.agent.tool import Preview, Result
from kith.agent.turn import Turn
from kith.agent.workspace import Change, changing, put_back, to_the_end
from kith.core.audience import Effect
from kith.core.cards import Changes, Diff
from kith.core.errors import KithError
from kith.core.labels import CLEAN
from kith.settings.general import TOOL_RULES


@dataclass(frozen=True)
class Plan:
    question: str
    card: Diff | Changes
    basis: str  # changes if the files do
    path: Path  # what the undo point must cover
    work: Callable[[Change], None]
    done: str


async def preview(turn: Turn, plan_of: Callable[[], Plan]) -> Preview:
    try:
        plan = await asyncio.to_thread(plan_of)
    except KithError as error:
        if _may_read(turn):
            raise
        # Until there is a yes, the model learns nothing: not even whether the file exists.
        return Preview(turn.redact(f"{turn.step.title}? As things stand, this will fail: {error}"))
    return Preview(plan.question, plan.card, plan.basis)


async def carry_out(turn: Turn, plan_of: Callable[[], Plan]) -> Result:
    """What fails halfway is put back. What is stopped halfway is finished, and can be undone."""
    plan, change = await asyncio.to_thread(plan_of), None
    try:
        async with changing(turn, [plan.path]) as change:
            await to_the_end(asyncio.ensure_future(asyncio.to_thread(plan.work, change)))
    except KithError:
        if change and change.point:
            await put_back(turn.space, change.point, anyway=False)
        raise
    except asyncio.CancelledError:
        if change and change.point:
            turn.step.undo, turn.step.card = change.point, plan.card
        raise
    return Result(f"{plan.done}.", plan.card, CLEAN, title=plan.done, undo=change.point)


def _may_read(turn: Turn) -> bool:
    """Whether the model could look at the step's files unasked."""
    return (
        all(turn.places.in_workspace(Path(path)) for path in turn.step.paths)
        and turn.audience.may_use("read_file", Effect.READ)
        and turn.space.config.get(TOOL_RULES).get("read_file") not in ("ask", "off")
    )
