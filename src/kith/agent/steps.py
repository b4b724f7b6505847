"""Taking one step: check the call, put it to the gate, ask the person if need be, and run it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from datetime import timedelta
from pathlib import Path

from kith.agent.tool import Arguments, Preview, Tool, paths_in
from kith.agent.toolbox import unpack
from kith.agent.turn import Turn
from kith.core.entries import Approval, Step, now
from kith.core.errors import KithError
from kith.core.events import Saved
from kith.gate.decide import WORKSPACE_EFFECTS, Decision, Exposure, Grant, Intent, Policy, decide
from kith.settings.general import MODE, TOOL_RULES

ANSWER_WITHIN = timedelta(minutes=5)


class _Refused(Exception):
    """The gate said no."""


class _Denied(Exception):
    """The person said no, or nothing."""


async def take_step(turn: Turn, step: Step) -> AsyncIterator[Saved]:
    """However it goes, the step ends with a status and words for the model."""
    try:
        tool = turn.tools.find(step.tool)
        if not tool:
            raise KithError(f"There is no tool named {step.tool!r:.80}. Use one that is listed.")
        step.title = tool.label

        # A yes covers exactly what was shown, so after the wait everything is worked out again.
        while True:
            arguments, decision = await asyncio.to_thread(_judge, turn, step, tool)
            if decision.verdict == "refuse":
                raise _Refused(decision.reason)
            if decision.verdict == "go" and not step.approval:
                break
            preview = await _preview(turn, step, tool, arguments)
            if _was_allowed(step, preview):
                break
            async for saved in _ask(turn, step, decision, preview):
                yield saved

        step.status = "running"
        [saved] = await turn.save(step, synced=decision.effect.changes)
        yield saved
        await _run(turn, step, tool, arguments)
    except _Refused as reason:
        step.status, step.output = "refused", str(reason)
    except _Denied as reason:
        step.status, step.output = "denied", str(reason)
    except KithError as error:
        step.status, step.output = "failed", str(error)
    except Exception as error:  # a fault in one tool must not end the conversation
        logging.getLogger(__name__).exception("The tool %s failed", step.tool)
        step.status, step.output = "failed", f"The tool broke ({type(error).__name__})."

    [saved] = await turn.save(step)
    yield saved


def _judge(turn: Turn, step: Step, tool: Tool) -> tuple[Arguments, Decision]:
    """Looks at the disk, to resolve links."""
    if unpack(step.call)[1] is None:
        raise KithError(f"The arguments for {tool.name} are not a valid JSON object. Call again.")
    arguments = tool.parse(step.arguments)
    paths = {name: _resolved(turn, path) for name, path in paths_in(arguments).items()}
    shown = {name: turn.places.shown(path) for name, path in paths.items()}
    step.title = tool.title.format_map(arguments | shown)[:200]
    arguments |= paths

    config = turn.space.config
    policy = Policy(turn.places, config.get(MODE), config.get(TOOL_RULES))
    intent = Intent(tool.name, tool.effect_of(arguments), tuple(paths.values()))
    seen = turn.exposure if step.origin == "model" else Exposure()
    return arguments, decide(intent, turn.audience, seen, policy, _grants(turn))


def _resolved(turn: Turn, path: Path) -> Path:
    try:
        return (turn.places.workspace / path.expanduser()).resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise KithError(f"{str(path)!r:.200} is not a usable path ({error!s:.100}).") from error


def _grants(turn: Turn) -> list[Grant]:
    """A yes "for this task" is read back from the record, so it ends with the turn."""
    approvals = [step.approval for step in turn.steps if step.approval]
    return [Grant(WORKSPACE_EFFECTS, a.sources) for a in approvals if a.answer == "task"]


async def _preview(turn: Turn, step: Step, tool: Tool, arguments: Arguments) -> Preview:
    return await tool.preview(turn, **arguments) if tool.preview else Preview(f"{step.title}?")


def _was_shown(step: Step, preview: Preview) -> bool:
    return bool(step.approval) and preview == Preview(_question(step), step.card)


def _was_allowed(step: Step, preview: Preview) -> bool:
    answer = step.approval and step.approval.answer
    return answer in ("once", "task") and _was_shown(step, preview)


def _question(step: Step) -> str:
    return step.approval.question if step.approval else ""


async def _ask(
    turn: Turn, step: Step, decision: Decision, preview: Preview
) -> AsyncIterator[Saved]:
    if any(other.status == "denied" and other.title == step.title for other in turn.steps):
        raise _Denied("This was already denied. That is final.")
    asks = turn.manner.asks
    if asks == "never" or (asks == "open_screens" and not turn.space.screens.any_open):
        raise _Denied("This needs a yes, and nobody was there to ask. It was denied.")

    # A question that was open when Kith stopped keeps its deadline.
    if not (step.status == "waiting" and step.approval and _was_shown(step, preview)):
        changed = "Things changed while you were deciding. " if step.approval else ""
        step.status, step.card = "waiting", preview.card
        step.approval = Approval(
            question=preview.question,
            reason=(changed + decision.reason).strip(),
            effect=decision.effect,
            sources=decision.offer.sources if decision.offer else (),
            answers=["once", "task", "no"] if decision.offer else ["once", "no"],
            expires=now() + ANSWER_WITHIN,
        )

    with turn.space.approvals.expect(step.id, step.approval) as answered:
        [saved] = await turn.save(step, synced=True)
        yield saved
        answer = await answered
    step.status, step.approval = "pending", step.approval.model_copy(update={"answer": answer})
    if answer is None:
        raise _Denied("Nobody answered in time, so this was denied. That is final.")
    if answer == "no":
        raise _Denied("The person denied this. That is final.")


async def _run(turn: Turn, step: Step, tool: Tool, arguments: Arguments) -> None:
    began = time.monotonic()
    result = await tool.run(turn, **arguments)
    step.status, step.output, step.labels = "done", turn.redact(result.text), result.labels
    step.card = result.card or step.card
    step.seconds = round(time.monotonic() - began, 3)
