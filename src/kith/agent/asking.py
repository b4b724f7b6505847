"""Asking the person about a step. Their answers are read back from the turn's own record."""

import hashlib
import secrets
from collections.abc import AsyncIterator
from datetime import timedelta

from pydantic_core import to_json

from kith.agent.tool import Preview
from kith.agent.turn import Turn
from kith.core.consent import Answer, Approval, Decision, Grant
from kith.core.entries import Step, now
from kith.core.events import Saved

ANSWER_WITHIN = timedelta(minutes=5)


class Denied(Exception):
    """The person said no, or nothing."""


def grants_in(turn: Turn) -> list[Grant]:
    answered = [approval for step in turn.steps for approval in step.approvals]
    for_task = [a.decision.task for a in answered if a.answer == "task" and a.decision.task]
    return for_task + (list(turn.space.grants.all) if _is_owner(turn) else [])


def check_not_denied(turn: Turn, step: Step) -> None:
    """A no holds for the rest of the turn, in any wording and whatever is granted later."""
    for other in turn.steps:
        if other.status != "denied" or not (other.decision and step.decision):
            continue
        same_kind = other.decision.effect.changes == step.decision.effect.changes
        if other.fingerprint == step.fingerprint or (same_kind and {*other.paths} & {*step.paths}):
            raise Denied("This was already denied. That is final.")


def is_allowed(step: Step, decision: Decision, preview: Preview) -> bool:
    approval = step.approval
    return bool(
        approval and approval.is_yes and approval.digest == _digest(step, decision, preview)
    )


async def ask(turn: Turn, step: Step, decision: Decision, preview: Preview) -> AsyncIterator[Saved]:
    """Returns on a yes, and raises Denied otherwise."""
    asks = turn.manner.asks
    if asks == "never" or (asks == "open_screens" and not turn.space.screens.any_open):
        step.card = preview.card
        raise Denied("This needs a yes, and nobody was there to ask. It was denied.")

    # A question that was open when Kith stopped keeps its id and its deadline.
    approval = step.approval
    if (
        step.status != "waiting"
        or not approval
        or approval.digest != _digest(step, decision, preview)
    ):
        step.earlier_approvals = step.approvals
        step.approval = approval = _question(turn, step, decision, preview)
        step.status, step.card = "waiting", preview.card

    with turn.space.approvals.expect(approval) as answered:
        [saved] = await turn.save(step, synced=True)
        yield saved
        given = await answered
    step.status = "pending"
    if not given:
        raise Denied("Nobody answered in time, so this was denied. That is final.")

    update = {"answer": given.answer, "answered_by": given.by, "answered": now()}
    step.approval = approval.model_copy(update=update)
    if given.answer == "no":
        raise Denied("This was denied, and that is final.")
    turn.secret = given.secret if approval.secret else ""
    if given.answer == "always" and approval.decision.always:
        await turn.space.grants.add(approval.decision.always)
        turn.space.screens.changed("safety")


def _question(turn: Turn, step: Step, decision: Decision, preview: Preview) -> Approval:
    if step.approval:
        reason = f"Things changed while you were deciding. {decision.reason}".strip()
        decision = decision.model_copy(update={"reason": reason})
    if turn.thread.off_record or not _is_owner(turn):  # "always" is kept on disk, for the owner
        decision = decision.model_copy(update={"always": None})

    offered: dict[Answer, object] = {"task": decision.task, "always": decision.always}
    return Approval(
        id=secrets.token_hex(8),
        question=preview.question,
        decision=decision,
        digest=_digest(step, decision, preview),
        answers=["once", *(answer for answer, grant in offered.items() if grant), "no"],
        secret=preview.secret,
        expires=now() + ANSWER_WITHIN,
    )


def _is_owner(turn: Turn) -> bool:
    return turn.audience.kind == "owner"


def _digest(step: Step, decision: Decision, preview: Preview) -> str:
    return hashlib.sha256(to_json([step.paths, decision.effect, preview])).hexdigest()
