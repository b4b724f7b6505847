"""The audit trail: a view of the record's steps, each with its decision and its answers."""

from typing import Literal

from kith.agent.space import Space
from kith.core.conversation import Conversation
from kith.core.entries import Step
from kith.core.shape import Shape

Kind = Literal["all", "asked", "blocked", "changes", "undoable", "web"]

_EFFECT = "json_extract(body, '$.decision.effect')"
_KINDS: dict[Kind, str] = {
    "all": "1",
    "asked": "json_extract(body, '$.approval') NOT NULL",
    "blocked": "json_extract(body, '$.status') IN ('denied', 'refused')",
    "changes": f"{_EFFECT} NOT IN ('look', 'fetch', 'read')",
    "undoable": "json_extract(body, '$.undo') NOT NULL",
    "web": f"{_EFFECT} = 'fetch'",
}
_MENTIONS = "instr(lower(json_extract(body, '$.title', '$.tool', '$.arguments')), lower(?))"


class Audited(Shape):
    step: Step
    conversation: Conversation


async def audit(space: Space, kind: Kind, text: str, limit: int, before: int) -> list[Audited]:
    steps = await space.record.steps(limit, before, f"{_KINDS[kind]} AND {_MENTIONS}", text)
    found = await space.record.conversations.some([step.conversation for step in steps])
    return [
        Audited(step=step, conversation=found[step.conversation])
        for step in steps
        if step.conversation in found
    ]
