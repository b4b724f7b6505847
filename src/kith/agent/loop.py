"""The turn. It knows nothing of HTTP or chat apps, and every surface is driven by its events.

What to do next is read from the record, so the same loop begins a turn, tries a failed one again
and carries on with an approval that was open when Kith stopped.
"""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from functools import partial

from kith.agent.attachments import NOTHING_READ, all_unread, attach_files
from kith.agent.prompt import prefix_for
from kith.agent.steps import take_step
from kith.agent.turn import Turn
from kith.agent.window import budget_for, fit
from kith.core.audience import OWNER
from kith.core.entries import Notice, Reply, Sealed, is_open
from kith.core.events import Progress, Saved, TurnEvent, Written
from kith.core.prompt import Finish, Prompt
from kith.core.tokens import estimate
from kith.models.errors import ModelFailed, NoTools, Overflow
from kith.models.model import Model
from kith.models.routing import Models

MOST_ROUNDS = 20
OVERFLOW_TRIES = 3


async def run_turn(turn: Turn, models: Models) -> AsyncGenerator[TurnEvent, None]:
    """Raises KithError if the turn cannot go on. Cancelling it is how it is stopped."""
    direct = turn.tools.direct.match(turn.message.text)
    if direct and not turn.steps and turn.is_within_ceiling(direct[0]):
        await turn.save(turn.own_step("direct", *direct))
    async for saved in _open_steps(turn):
        yield saved
    if (steps := turn.steps) and steps[0].origin == "direct":
        yield await _own_reply(turn, steps[0].output)
        return

    private = turn.audience.private
    async for news in models.wait_for_one(may_fetch=turn.manner.may_fetch, private=private):
        if isinstance(news, Progress):
            yield news
        else:
            yield (await turn.save(Notice(**turn.place(), text=news)))[0]
    # Whoever wakes the engine, it is the owner's prefix that it keeps computed.
    owners = partial(prefix_for, turn.space.config, turn.tools, OWNER)
    model = await models.open_active(owners, private=private)

    await attach_files(turn)
    for _ in range(MOST_ROUNDS):
        turn.share_room(budget_for(_prefix(turn, model), model.can.window))
        async for saved in _open_steps(turn):
            yield saved
        if all_unread(turn) and not model.can.tools:  # it would only make the content up
            yield await _own_reply(turn, NOTHING_READ)
            return
        async for event in _reply_that_fits(turn, model):
            yield event
        if isinstance(turn.entries[-1], Reply):  # it called no tool
            return
    raise ModelFailed(f"The model was still calling tools after {MOST_ROUNDS} rounds. Ask again.")


def _prefix(turn: Turn, model: Model) -> Prompt:
    return prefix_for(turn.space.config, turn.tools, turn.audience, model.can.tools)


async def _own_reply(turn: Turn, text: str) -> Saved:
    reply = Reply(**turn.place(), text=text, state="done", labels=turn.labels)
    return (await turn.save(reply, synced=True))[0]


async def _open_steps(turn: Turn) -> AsyncIterator[Saved]:
    for step in filter(is_open, turn.steps):
        async for saved in take_step(turn, step):
            yield saved


async def _reply_that_fits(turn: Turn, model: Model) -> AsyncIterator[TurnEvent]:
    """A server can refuse what it said it would take. It does so before any word is written."""
    window, overflows = model.can.window, 0
    reach = await turn.reach_for(window)
    while True:
        prefix = _prefix(turn, model)
        fitted = fit(prefix, turn.entries, window, reach)
        try:
            async for event in _reply(turn, model, fitted.prompt):
                yield event
            break
        except NoTools:
            if not prefix.tools:
                raise
            model.can.tools = False
        except Overflow:
            if (overflows := overflows + 1) > OVERFLOW_TRIES:
                raise
            window = min(window, fitted.size) * 2 // 3
    if fitted.reach != reach:
        await turn.space.record.conversations.set_reach(turn.thread, fitted.reach)


async def _reply(turn: Turn, model: Model, prompt: Prompt) -> AsyncIterator[TurnEvent]:
    """One model call. Its tool calls become open steps, stored together with its text."""
    reply = Reply(**turn.place(), model=model.name, labels=turn.labels)
    began, finish = time.monotonic(), Finish()
    async with aclosing(model.stream(prompt)) as items:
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
            await asyncio.sleep(0)  # listeners go first, however much more has already arrived
            turn.space.record.keep_draft(turn.thread, reply)

    if not (reply.text or finish.calls):
        raise ModelFailed(f"The model {model.name} gave an empty reply. Try again.")
    reply.state = "too_long" if finish.too_long else "done"
    reply.usage, reply.seconds = finish.usage, round(time.monotonic() - began, 3)
    if finish.sealed:
        size = estimate(
            "".join([reply.reasoning, reply.text, *(c.arguments for c in finish.calls)])
        )
        reply.sealed = Sealed(by=model.identity, tokens=size, data=finish.sealed)
    steps = [turn.step_for(call, reply.id) for call in finish.calls]
    if steps and finish.too_long:
        steps[-1].status, steps[-1].output = "failed", "The call was cut off by the length limit."
    for saved in await turn.save(reply, *steps, synced=not steps):
        yield saved
