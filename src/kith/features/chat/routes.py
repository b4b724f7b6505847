"""Conversations, turns and approvals over HTTP."""

from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query
from fastapi.sse import EventSourceResponse
from pydantic import AwareDatetime, Field, StringConstraints

from kith.accounts.guard import Caller, Pin
from kith.accounts.keys import Key
from kith.agent.needs import MySpace, MyTurns, TheContacts, TheTools
from kith.agent.running import Running
from kith.agent.turn import Manner
from kith.agent.undoing import set_undone
from kith.core.consent import Answer
from kith.core.entries import Conversation, Entry, Step
from kith.core.errors import NotAllowed
from kith.core.events import Event
from kith.core.shape import Body, Shape
from kith.gate.approvals import Given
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
    private: bool = Field(default=False, description="Begin one with local models and no web.")
    off_record: bool = Field(default=False, description="Begin one that is never put on disk.")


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
    secret: str = Field(default="", max_length=1000, description="If the approval asks for one.")


class Undone(Body):
    undone: bool = Field(description="False redoes it.")
    anyway: bool = Field(default=False, description="Go ahead even over later changes.")


async def _begin(body: NewTurn, caller: Caller, turns: MyTurns) -> Running:
    audience = caller.audience.in_private() if body.private else caller.audience
    thread = Thread.off_the_record(audience) if body.off_record else Thread(audience)
    if body.conversation:
        thread = await turns.space.record.conversations.thread(body.conversation)
    if thread.audience.kind != caller.audience.kind or not thread.listed:
        raise NotAllowed(
            f"This conversation belongs to {thread.app}, through the API. Start a new one."
        )
    if body.private > thread.audience.private or body.off_record > thread.off_record:
        raise NotAllowed(
            "A conversation is private or off the record from its start, and this one is not. "
            "Start a new one."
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
async def delete_conversation(
    conversation: str, turns: MyTurns, contacts: TheContacts, pin: Pin
) -> None:
    space = turns.space
    is_on_disk = not (await space.record.conversations.get(conversation)).off_record
    if is_on_disk:
        await pin.demand()
    async with turns.held(conversation):
        if is_on_disk:
            await space.queue.add("chat.erase_deleted")  # first, so that a crash cannot lose it
        await space.record.delete(conversation)
    contacts.forget(conversation)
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
async def answer_approval(
    approval: str, body: Decided, space: MySpace, caller: Caller, pin: Pin
) -> None:
    """A yes to a critical call needs the PIN, if one is set, and so does "always"."""
    if body.answer != "no" and space.approvals.find(approval).decision.verdict == "ask_pin":
        await pin.demand(even_in_terminal=True)  # it is the model's call, not the person's own
    elif body.answer == "always":
        await pin.demand()
    space.approvals.answer(approval, Given(body.answer, caller.in_words, body.secret))


@ROUTES.put("/steps/{step}/undone")
async def undo_step(
    step: Annotated[int, Path(ge=0, le=LAST_ID)], body: Undone, turns: MyTurns, tools: TheTools
) -> Step:
    """Undo a step that has an `undo`. It is a 409 if what it changed has changed again since."""
    done = await set_undone(turns, tools, step, body.undone, body.anyway)
    turns.space.screens.changed("safety")
    return done
