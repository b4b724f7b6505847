"""The one stream that keeps an open screen up to date."""

from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.sse import EventSourceResponse

from kith.agent.needs import MySpace, MyTurns
from kith.core.events import Event, Snapshot
from kith.store.record import PAGE

ROUTES = APIRouter(prefix="/api/events", tags=["events"])


async def _watched(space: MySpace, conversation: str | None = None) -> str | None:
    return conversation and (await space.record.conversations.get(conversation)).id


@ROUTES.get("", response_class=EventSourceResponse)
async def stream_events(
    turns: MyTurns, conversation: Annotated[str | None, Depends(_watched)]
) -> AsyncIterable[Event]:
    """A snapshot, the running turn from its start, and then whatever happens."""
    # Listening starts before the snapshot is read, so an event may be repeated but never missed.
    with turns.space.screens.watch(conversation, turns.so_far(conversation)) as screen:
        entries, more = await turns.space.record.page(conversation or "", PAGE)
        yield Snapshot(entries=entries, more=more)
        while event := await screen.events.get():
            yield event
