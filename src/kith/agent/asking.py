"""Asking the person about a step. Their answers are read back from the turn's own record."""

import hashlib
import secrets
from collections.abc import AsyncIterator
from datetime import timedelta

from pydantic_core import to_json

from kith.agent.tool import Preview
from kith.agent.turn import Turn
from kith.core.entries import Approval, Step, now
from kith.core.events import Saved
from kith.gate.decide import WORKSPACE_EFFECTS, Decision, Grant

ANSWER_WITHIN = timedelta(minutes=5)


class Denied(Exception):
    """The person said no, or nothing."""


def grants_in(turn: Turn) -> list[Grant]:
    approvals = [step.approval for step in turn.steps if step.approval]
    return [Grant(WORKSPACE_EFFECTS, a.sources) for a in approvals if a.answer == "task"]


def check_not_denied(turn: Turn, step: Step) -> None:
    """A no holds for the rest of the turn, in any wording and whatever is granted later."""
    for other in turn.steps:
        same = set(other.paths) & set(step.paths) or other.arguments == step.arguments
        if other.status == "denied" and other.tool == step.tool and same:
            raise Denied("This was already denied. That is final.")


def is_allowed(step: Step, preview: Preview) -> bool:
    approval = step.approval
    return bool(approval and approval.answer in ("once", "task") and _shows(step, preview))


async def ask(turn: Turn, step: Step, decision: Decision, preview: Preview) -> AsyncIterator[Saved]:
    """Returns on a yes, and raises Denied otherwise."""
    asks = turn.manner.asks
    if asks == "never" or (asks == "open_screens" and not turn.space.screens.any_open):
        raise Denied("This needs a yes, and nobody was there to ask. It was denied.")

    # A question that was open when Kith stopped keeps its id and its deadline.
    if not (step.status == "waiting" and step.approval and _shows(step, preview)):
        changed = "Things changed while you were deciding. " if step.approval else ""
        step.status, step.card = "waiting", preview.card
        step.approval = Approval(
            id=secrets.token_hex(8),
            question=preview.question,
            reason=(changed + decision.reason).strip(),
            effect=decision.effect,
            sources=decision.offer.sources if decision.offer else (),
            digest=_digest(step, preview),
            answers=["once", "task", "no"] if decision.offer else ["once", "no"],
            expires=now() + ANSWER_WITHIN,
        )

    with turn.space.approvals.expect(step.approval) as answered:
        [saved] = await turn.save(step, synced=True)
        yield saved
        answer = await answered
    step.status, step.approval = "pending", step.approval.model_copy(update={"answer": answer})
    if answer is None:
        raise Denied("Nobody answered in time, so this was denied. That is final.")
    if answer == "no":
        raise Denied("The person denied this. That is final.")


def _shows(step: Step, preview: Preview) -> bool:
    return step.approval is not None and step.approval.digest == _digest(step, preview)


def _digest(step: Step, preview: Preview) -> str:
    return hashlib.sha256(to_json([step.paths, preview])).hexdigest()
