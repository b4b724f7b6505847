"""One model call of a turn, from its first word to the steps that it asks for."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import aclosing

from kith.agent.budget import account_of, is_winding_down
from kith.agent.claims import unbacked_claim
from kith.agent.seeing import with_jpegs
from kith.agent.spending import Meter
from kith.agent.turn import Turn
from kith.agent.window import Fitted
from kith.agent.written_calls import with_calls_recovered
from kith.core.entries import Fill, Reply, Sealed
from kith.core.events import Progress, Saved, TurnEvent, Written
from kith.core.prompt import Finish
from kith.core.tokens import estimate
from kith.models.errors import ModelFailed
from kith.models.model import Model


async def write_reply(
    turn: Turn, model: Model, fitted: Fitted, reply: Reply
) -> AsyncIterator[TurnEvent]:
    """Its tool calls become open steps, stored together with its text."""
    began, finish = time.monotonic(), Finish()
    meter = Meter(turn.space, model, "apps" if turn.thread.app else turn.job)
    prompt = await with_jpegs(turn, fitted.prompt)
    answer = with_calls_recovered(meter.stream(prompt), prompt, turn.tools, turn.entries)
    try:
        async with aclosing(answer) as items:
            async for item in items:
                if isinstance(item, Finish):
                    finish = item
                    continue
                if isinstance(item, Progress):
                    yield item
                    continue
                if turn.entries[-1] is not reply:
                    turn.entries.append(reply)
                    yield Saved(entry=reply.model_copy())
                setattr(reply, item.part, getattr(reply, item.part) + item.text)
                yield Written(entry=reply.id, part=item.part, text=item.text)
                await asyncio.sleep(0)  # listeners go first, however much more has arrived
                turn.space.record.keep_draft(turn.thread, reply)
    finally:
        reply.usage, reply.seconds = meter.used, round(time.monotonic() - began, 3)

    if is_winding_down(turn):
        finish = Finish(too_long=finish.too_long)  # whatever it called does not run
        reply.text = reply.text or account_of(turn)
    elif not (reply.text or finish.calls):
        raise ModelFailed(f"The model {model.name} gave an empty reply. Try again.")
    _complete(turn, model, fitted, reply, finish)

    steps = [turn.step_for(call, reply.id) for call in finish.calls]
    if steps and finish.too_long:
        steps[-1].status, steps[-1].output = "failed", "The call was cut off by the length limit."
    for saved in await turn.save(reply, *steps, synced=not steps):
        yield saved


def _complete(turn: Turn, model: Model, fitted: Fitted, reply: Reply, finish: Finish) -> None:
    reply.state = "too_long" if finish.too_long else "done"
    reply.fill = Fill(
        tokens=fitted.tokens + estimate(reply.text),
        window=fitted.window,
        whole_from=fitted.whole_from,
    )
    if not finish.calls:
        reply.unbacked = unbacked_claim(turn.entries, reply.text)
    if finish.sealed:
        size = estimate(
            "".join([reply.reasoning, reply.text, *(c.arguments for c in finish.calls)])
        )
        reply.sealed = Sealed(by=model.identity, tokens=size, data=finish.sealed)
