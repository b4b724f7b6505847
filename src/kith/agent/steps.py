"""Taking one step: check the call, put it to the gate, ask the person if need be, and run it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from kith.agent.asking import Denied, ask, check_not_denied, is_allowed
from kith.agent.judging import judge
from kith.agent.tool import Arguments, Preview, Tool, of_type
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.core.entries import Step
from kith.core.errors import KithError, NotAllowed
from kith.core.events import Saved
from kith.core.labels import CLEAN, Labels, combined
from kith.net.address import Url


class _Refused(Exception):
    """The gate said no."""


async def take_step(turn: Turn, step: Step) -> AsyncIterator[Saved]:
    """However it goes, the step ends with a status and words for the model."""
    turn.step = step
    try:
        tool = turn.tools.find(step.tool)
        if not tool:
            raise KithError(f"There is no tool named {step.tool!r:.80}. Use one that is listed.")

        # A yes covers exactly what was shown, so after the wait everything is worked out again.
        while True:
            arguments, decision = await asyncio.to_thread(judge, turn, step, tool)
            step.decision = decision
            if decision.verdict == "refuse":
                raise _Refused(decision.reason)
            check_not_denied(turn, step)
            if decision.verdict == "go" and not step.approval:
                break
            preview = await _preview(turn, step, tool, arguments)
            if is_allowed(step, decision, preview):
                break
            async for saved in ask(turn, step, decision, preview):
                yield saved

        of_names, step.status = step.labels, "running"
        step.labels = combined([of_names, _presumed_labels(turn, tool, arguments)])
        if decision.effect.changes:  # after a crash, the record must say that this may have run
            await turn.save(step, synced=True)
        yield Saved(entry=step.model_copy())
        await _run(turn, step, tool, arguments, of_names)
    except _Refused as reason:
        step.status, step.output = "refused", str(reason)
    except Denied as reason:
        step.status, step.output = "denied", str(reason)
    except KithError as error:
        step.status = "refused" if isinstance(error, NotAllowed) else "failed"
        step.output = str(error)  # which may name files
        step.labels = combined([step.labels, turn.places.labels_of(map(Path, step.paths))])
    except Exception as error:  # a fault in one tool must not end the conversation
        logging.getLogger(__name__).exception("The tool %s failed", step.tool)
        step.status, step.output = "failed", f"The tool broke ({type(error).__name__})."
    finally:
        turn.secret = ""

    [saved] = await turn.save(step)
    yield saved


async def _preview(turn: Turn, step: Step, tool: Tool, arguments: Arguments) -> Preview:
    return await tool.preview(turn, **arguments) if tool.preview else Preview(f"{step.title}?")


def _presumed_labels(turn: Turn, tool: Tool, arguments: Arguments) -> Labels:
    """What a result counts as unless its tool says better. An error can hold outside text too."""
    assert turn.step.decision
    effect = turn.step.decision.effect
    if effect in (Effect.LOOK, Effect.NOTE):
        return CLEAN
    if paths := of_type(Path, arguments).values():
        return turn.places.labels_of(paths)
    hosts = sorted({address.host for address in of_type(Url, arguments).values()})
    unnamed = turn.places.source if effect is Effect.CONTAINED else tool.source or f"“{tool.label}”"
    return Labels(tuple(hosts) or (unnamed,), private=effect is not Effect.FETCH)


async def _run(turn: Turn, step: Step, tool: Tool, arguments: Arguments, of_names: Labels) -> None:
    began = time.monotonic()
    result = await tool.run(turn, **arguments)
    step.status, step.output, step.title = "done", result.text, result.title or step.title
    step.labels = combined([of_names, result.labels]) if result.labels else step.labels
    step.card, step.undo = result.card or step.card, result.undo or step.undo
    step.listed, step.recalled = tuple(_tidied(result.listed)), tool.recalls
    step.seconds = round(time.monotonic() - began, 3)


def _tidied(addresses: Iterable[str]) -> Iterator[Url]:
    for address in addresses:
        with suppress(ValueError):
            yield Url.parse(address)
