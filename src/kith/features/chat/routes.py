"""Turns and approvals over HTTP."""

from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query
from fastapi.sse import EventSourceResponse
from pydantic import Field

from kith.accounts.guard import Caller, Pin
from kith.agent.needs import MySpace, MyTurns, TheTools
from kith.agent.running import Running
from kith.agent.titles import queue_better, weigh_title
from kith.agent.undoing import set_undone
from kith.core.consent import Answer
from kith.core.entries import Entry, Step
from kith.core.errors import Conflict, NotAllowed
from kith.core.events import Event
from kith.core.shape import Body, Shape
from kith.features.chat import listing, versions
from kith.features.chat.options import TurnBegun, TurnOptions, check_may_speak
from kith.gate.approvals import Given
from kith.store.conversations import Thread
from kith.store.projects import Projects
from kith.store.record import LAST_ID, PAGE

ROUTES = APIRouter()
ROUTES.include_router(listing.ROUTES)
ROUTES.include_router(versions.ROUTES)


class NewTurn(TurnOptions):
    text: str
    conversation: str | None = None
    private: bool = Field(default=False, description="Begin one with local models and no web.")
    off_record: bool = Field(default=False, description="Begin one that is never put on disk.")
    project: str | None = Field(default=None, description="Begin one in it. An id or a name.")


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
    check_may_speak(caller, thread)
    if body.private > thread.audience.private or body.off_record > thread.off_record:
        raise NotAllowed(
            "A conversation is private or off the record from its start, and this one is not. "
            "Start a new one."
        )
    if body.project:
        project = await Projects(turns.space.db).find(body.project)
        if not body.conversation:
            thread.begin_in(project)
        elif thread.project != project.id:
            raise Conflict(f"This conversation is not in {project.name}. Move it with /project.")

    weigh_title(thread, body.text)
    running = await turns.begin(thread, body.text, body.manner(caller))
    await queue_better(turns.space, thread)
    return running


async def _retry(conversation: str, body: TurnOptions, caller: Caller, turns: MyTurns) -> Running:
    thread = await turns.space.record.conversations.thread(conversation)
    return await turns.resume(thread, body.manner(caller))


Begun = Annotated[Running, Depends(_begin)]
Retried = Annotated[Running, Depends(_retry)]


@ROUTES.post("/turns")
async def begin_turn(running: Begun) -> TurnBegun:
    """Answers once the message is stored. The reply arrives on /api/events.

    Sent while a reply is being written, it steers that reply.
    """
    return TurnBegun.of(running)


@ROUTES.post("/turns/stream", response_class=EventSourceResponse)
async def stream_turn(running: Begun) -> AsyncIterable[Event]:
    """Begin a turn and follow its events. It goes on if the connection is lost."""
    async for event in running.follow():
        yield event


@ROUTES.post("/conversations/{conversation}/retry")
async def retry_turn(running: Retried) -> TurnBegun:
    """Run the last turn again, if it never got its answer. Finished steps are not repeated."""
    return TurnBegun.of(running)


@ROUTES.post("/conversations/{conversation}/retry/stream", response_class=EventSourceResponse)
async def stream_retry(running: Retried) -> AsyncIterable[Event]:
    async for event in running.follow():
        yield event


@ROUTES.post("/conversations/{conversation}/stop", status_code=204)
async def stop_turn(conversation: str, turns: MyTurns) -> None:
    await turns.stop(conversation)


@ROUTES.get("/conversations/{conversation}/entries")
async def list_entries(
    conversation: str, space: MySpace, before: Annotated[int, Query(ge=0, le=LAST_ID)] = LAST_ID
) -> Page:
    await space.record.conversations.get(conversation)
    entries, more = await space.record.page(conversation, PAGE, before)
    return Page(entries=entries, more=more)


@ROUTES.get("/conversations/{conversation}/entries/later")
async def list_later_entries(
    conversation: str, space: MySpace, after: Annotated[int, Query(ge=0, le=LAST_ID)]
) -> Page:
    await space.record.conversations.get(conversation)
    entries = await space.record.between(conversation, after + 1, LAST_ID, PAGE + 1)
    return Page(entries=entries[:PAGE], more=len(entries) > PAGE)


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
    done = await set_undone(turns.space, tools, step, body.undone, body.anyway, turns.entry_in_use)
    turns.space.screens.changed("safety")
    return done
