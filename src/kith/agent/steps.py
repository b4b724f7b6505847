"""Taking one step: check the call, put it to the gate, ask the person if need be, and run it."""

import asyncio
import logging
import os.path
import time
from collections.abc import AsyncIterator
from pathlib import Path

from kith.agent.asking import Denied, ask, check_not_denied, grants_in, is_allowed
from kith.agent.tool import Arguments, Preview, Tool, paths_in
from kith.agent.toolbox import unpack
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.core.entries import Step
from kith.core.errors import KithError
from kith.core.events import Saved
from kith.core.labels import CLEAN, WORKSPACE, Labels
from kith.gate.decide import Decision, Exposure, Intent, Policy, decide
from kith.settings.general import MODE, TOOL_RULES


class _Refused(Exception):
    """The gate said no."""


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
            check_not_denied(turn, step)
            if decision.verdict == "go" and not step.approval:
                break
            preview = await _preview(turn, step, tool, arguments)
            if is_allowed(step, preview):
                break
            async for saved in ask(turn, step, decision, preview):
                yield saved

        step.status, step.labels = "running", _presumed_labels(turn, tool, arguments)
        if decision.effect.changes:  # after a crash, the record must say that this may have run
            await turn.save(step, synced=True)
        yield Saved(entry=step.model_copy())
        await _run(turn, step, tool, arguments)
    except _Refused as reason:
        step.status, step.output = "refused", str(reason)
    except Denied as reason:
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
    given = paths_in(arguments)
    paths = {name: turn.places.resolved(path) for name, path in given.items()}
    shown = {name: turn.places.shown(path) for name, path in paths.items()}
    step.title = tool.title.format_map(arguments | shown)[:200]
    step.paths = tuple(map(str, paths.values()))
    arguments |= paths

    config = turn.space.config
    policy = Policy(turn.places, config.get(MODE), config.get(TOOL_RULES))
    aliases = tuple(Path(os.path.normpath(path)) for path in given.values())
    intent = Intent(tool.name, tool.effect_of(arguments), tuple(paths.values()), aliases)
    seen = turn.exposure if step.origin == "model" else Exposure()
    return arguments, decide(intent, turn.audience, seen, policy, grants_in(turn))


async def _preview(turn: Turn, step: Step, tool: Tool, arguments: Arguments) -> Preview:
    return await tool.preview(turn, **arguments) if tool.preview else Preview(f"{step.title}?")


def _presumed_labels(turn: Turn, tool: Tool, arguments: Arguments) -> Labels:
    """What a result counts as unless its tool says better. An error can hold outside text too."""
    effect, places = tool.effect_of(arguments), turn.places
    if effect in (Effect.LOOK, Effect.NOTE, Effect.EDIT):
        return CLEAN
    paths = paths_in(arguments).values()
    sources = {WORKSPACE if places.in_workspace(path) else str(path) for path in paths}
    return Labels(tuple(sorted(sources)) or (tool.label,), private=effect is not Effect.FETCH)


async def _run(turn: Turn, step: Step, tool: Tool, arguments: Arguments) -> None:
    began = time.monotonic()
    result = await tool.run(turn, **arguments)
    step.status, step.output, step.title = "done", result.text, result.title or step.title
    step.labels, step.card = result.labels or step.labels, result.card or step.card
    step.seconds = round(time.monotonic() - began, 3)
