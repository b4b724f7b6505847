"""Conversations, turns and approvals over HTTP."""

from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.sse import EventSourceResponse
from pydantic import AwareDatetime, Field, StringConstraints

from kith.accounts.guard import Caller
from kith.accounts.keys import Key
from kith.agent.needs import MySpace, MyTurns
from kith.agent.running import Running
from kith.agent.turn import Manner
from kith.core.entries import Answer, Conversation, Entry, Step
from kith.core.errors import NotAllowed
from kith.core.events import Event
from kith.core.shape import Body, Shape
from kith.store.conversations import Thread
from kith.store.record import LAST_ID, PAGE

ROUTES = APIRouter()


class TurnOptions(Body):
    fetch_model: bool = Field(
        default=True, description="With no model set, take the recommended one."
    )
    can_approve: bool = Field(
        default=True, description="If false, a call that needs a yes is denied."
    )

    def manner(self, caller: Key) -> Manner:
        return Manner(
            "always" if self.can_approve else "never", may_fetch=self.fetch_model, key=caller.id
        )


class NewTurn(TurnOptions):
    text: str
    conversation: str | None = None


class TurnBegun(Shape):
    conversation: str
    turn: int


class Rename(Body):
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class Page(Shape):
    entries: list[Entry]
    more: bool


class Decided(Body):
    answer: Answer


async def _begin(body: NewTurn, caller: Caller, turns: MyTurns) -> Running:
    thread = Thread(caller.audience)
    if body.conversation:
        thread = await turns.space.record.conversations.thread(body.conversation)
    if thread.audience.kind != caller.audience.kind or not thread.listed:
        raise NotAllowed(
            f"This conversation belongs to {thread.app}, through the API. Start a new one."
        )
    return await turns.begin(thread, body.text, body.manner(caller))


async def _retry(conversation: str, body: TurnOptions, caller: Caller, turns: MyTurns) -> Running:
    thread = await turns.space.record.conversations.thread(conversation)
    return await turns.resume(thread, body.manner(caller))


Begun = Annotated[Running, Depends(_begin)]
Retried = Annotated[Running, Depends(_retry)]


def _receipt(running: Running) -> TurnBegun:
    return TurnBegun(conversation=running.turn.thread.id, turn=running.turn.message.id)


@ROUTES.post("/turns")
async def begin_turn(running: Begun) -> TurnBegun:
    """Answers once the message is stored. The reply arrives on /api/events."""
    return _receipt(running)


@ROUTES.post("/turns/stream", response_class=EventSourceResponse)
async def stream_turn(running: Begun) -> AsyncIterable[Event]:
    """Begin a turn and follow its events. It goes on if the connection is lost."""
    async for event in running.follow():
        yield event


@ROUTES.post("/conversations/{conversation}/retry")
async def retry_turn(running: Retried) -> TurnBegun:
    """Run the last turn again, if it never got its answer. Finished steps are not repeated."""
    return _receipt(running)


@ROUTES.post("/conversations/{conversation}/retry/stream", response_class=EventSourceResponse)
async def stream_retry(running: Retried) -> AsyncIterable[Event]:
    async for event in running.follow():
        yield event


@ROUTES.post("/conversations/{conversation}/stop", status_code=204)
async def stop_turn(conversation: str, turns: MyTurns) -> None:
    await turns.stop(conversation)


@ROUTES.get("/conversations")
async def list_conversations(
    space: MySpace,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    before: AwareDatetime | None = None,
) -> list[Conversation]:
    return await space.record.conversations.recent(limit, before)


@ROUTES.get("/conversations/{conversation}")
async def get_conversation(conversation: str, space: MySpace) -> Conversation:
    return await space.record.conversations.get(conversation)


@ROUTES.patch("/conversations/{conversation}")
async def rename_conversation(conversation: str, body: Rename, space: MySpace) -> Conversation:
    await space.record.conversations.rename(conversation, body.title)
    space.screens.changed("chat")
    return await space.record.conversations.get(conversation)


@ROUTES.delete("/conversations/{conversation}", status_code=204)
async def delete_conversation(conversation: str, turns: MyTurns) -> None:
    space = turns.space
    await space.record.conversations.get(conversation)
    async with turns.held(conversation):
        await space.queue.add("chat.erase_deleted")  # first, so that a crash cannot lose it
        await space.record.delete(conversation)
    space.screens.changed("chat")


@ROUTES.get("/conversations/{conversation}/entries")
async def list_entries(
    conversation: str, space: MySpace, before: Annotated[int, Query(ge=0, le=LAST_ID)] = LAST_ID
) -> Page:
    await space.record.conversations.get(conversation)
    entries, more = await space.record.page(conversation, PAGE, before)
    return Page(entries=entries, more=more)


@ROUTES.get("/approvals")
async def list_approvals(space: MySpace) -> list[Step]:
    steps = [step for step in await space.record.unfinished() if isinstance(step, Step)]
    return [step for step in steps if space.approvals.is_open(step.approval)]


@ROUTES.post("/approvals/{approval}", status_code=204)
async def answer_approval(approval: str, body: Decided, space: MySpace) -> None:
    space.approvals.answer(approval, body.answer)
