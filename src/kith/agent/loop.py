"""The turn. It knows nothing of HTTP or chat apps, and every surface is driven by its events.

What to do next is read from the record, so the same loop begins a turn, tries a failed one again
and carries on with an approval that was open when Kith stopped.
"""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator

from kith.agent import budget, claims
from kith.agent.answering import Answerer
from kith.agent.attachments import NOTHING_READ, all_unread, attach_files
from kith.agent.prompt import add_hint
from kith.agent.steps import take_step
from kith.agent.turn import Turn
from kith.core.entries import Notice, Reply, is_open
from kith.core.events import Progress, Saved, TurnEvent


async def run_turn(turn: Turn) -> AsyncGenerator[TurnEvent, None]:
    """Raises KithError if the turn cannot go on. Cancelling it is how it is stopped."""
    if typed := turn.tools.command(turn.message.text, turn.audience):
        command, words = typed
        async for said in command.run(turn, words):
            yield await turn.say(said) if isinstance(said, str) else said
        return

    is_fresh = not (turn.steps or turn.message.steers)  # a steered reply has to be carried on
    if is_fresh and turn.tools.direct.could_fit(turn.message.text):
        await _try_direct(turn)
    async for saved in _open_steps(turn):
        yield saved
    if (steps := turn.steps) and steps[0].origin == "direct":
        yield await turn.say(steps[0].output)
        return

    async for news in turn.models.wait_for_one(may_fetch=turn.manner.may_fetch):
        if isinstance(news, Progress):
            yield news
        else:
            yield (await turn.save(Notice(**turn.place(), text=news)))[0]
    async for event in _rounds(turn):
        yield event


async def _try_direct(turn: Turn) -> None:
    match, has_model = turn.tools.direct.match, bool(turn.models.shelf.active)
    direct = await asyncio.to_thread(match, turn.message.text, turn.entries, has_model=has_model)
    if direct and turn.is_within_ceiling(direct[0]):
        await turn.save(turn.own_step("direct", *direct))
    else:
        await add_hint(turn)


async def _rounds(turn: Turn) -> AsyncIterator[TurnEvent]:
    """Steps, then a reply, until a reply asks for no more."""
    answerer = Answerer(turn)
    async for event in answerer.get_ready():
        yield event
    await attach_files(turn)

    while True:
        turn.share_room(answerer.budget)
        async for saved in _open_steps(turn):
            yield saved
        if all_unread(turn) and not answerer.model.can.tools:  # it would only make the content up
            yield await turn.say(NOTHING_READ)
            return

        price = answerer.model.price  # one more round takes two calls, with the one that sums up
        limit = budget.reached(turn) or budget.passed_by(turn, 2, price)
        if limit and not budget.is_winding_down(turn):
            yield (await turn.save(budget.notice_of(turn, limit)))[0]
        if limit and budget.passed_by(turn, 1, price):
            yield await turn.say(budget.account_of(turn))
            return

        async for event in answerer.reply():
            yield event
        reply = next(entry for entry in reversed(turn.entries) if isinstance(entry, Reply))
        if any(step.reply == reply.id for step in turn.steps):
            continue
        if not reply.unbacked or budget.is_winding_down(turn):
            return
        if not (challenge := claims.challenge(turn)):
            return
        yield (await turn.save(challenge))[0]


async def _open_steps(turn: Turn) -> AsyncIterator[Saved]:
    for step in filter(is_open, turn.steps):
        if step.origin == "model" and budget.reached(turn):
            step.status, step.output = "failed", budget.OVER
            yield (await turn.save(step))[0]
            continue
        async for saved in take_step(turn, step):
            yield saved
