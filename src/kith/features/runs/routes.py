"""Runs over HTTP. A run is a turn of the record, with what was sent for it if that is kept."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import Field

from kith.accounts.guard import Pin
from kith.agent.keeping import Keeper
from kith.agent.needs import MySpace, MyTurns
from kith.agent.space import Space
from kith.core.conversation import Conversation
from kith.core.entries import Entry, Message, Reply, Step
from kith.core.errors import NotFound
from kith.core.events import Started
from kith.core.shape import Shape
from kith.features.runs.differences import Stretch, differences
from kith.features.runs.totals import Totals
from kith.settings.runs import EXPIRE
from kith.store.record import LAST_ID
from kith.store.sent import KeptCall, SentPrompt

ROUTES = APIRouter()

Id = Annotated[int, Path(ge=0, le=LAST_ID)]


class Origin(Shape):
    entry: int
    turn: int = Field(description="The version in which it really happened.")
    changed: bool = Field(description="Whether it was given another result here.")


class Run(Shape):
    conversation: Conversation
    message: Message
    entries: list[Entry] = Field(description="All that followed the message.")
    origins: list[Origin] = Field(description="One for each entry that was taken over.")
    kept: list[KeptCall] = Field(description="The model calls whose request is kept.")
    totals: Totals
    summary: str = Field(description="The totals, in a sentence.")
    answer: str
    running: bool
    shown: bool = Field(description="Whether the conversation shows this version.")


class History(Shape):
    bytes: int
    oldest: datetime | None


@ROUTES.get("")
async def get_history(space: MySpace) -> History:
    """The room that kept requests take."""
    taken, oldest = await (await space.kept(Keeper).settled()).extent()
    return History(bytes=taken, oldest=datetime.fromtimestamp(oldest, UTC) if oldest else None)


@ROUTES.delete("", status_code=204)
async def delete_history(space: MySpace, pin: Pin) -> None:
    """Erase every kept request. Conversations and their steps stay."""
    await pin.demand()
    await (await space.kept(Keeper).settled()).erase()
    await space.queue.drop(EXPIRE)
    space.screens.changed("runs")


@ROUTES.get("/{turn}")
async def get_run(turn: Id, turns: MyTurns) -> Run:
    space, record = turns.space, turns.space.record
    message = await _message(space, turn)
    # Asked before the entries are read, so that a run which is said to be over is whole.
    first = next(iter(turns.so_far(message.conversation)), None)
    entries = await record.turn(turn)
    totals = Totals.of(entries, space.config)
    return Run(
        conversation=await record.conversations.get(message.conversation),
        message=message,
        entries=entries[1:],
        origins=await _origins(space, entries[1:]),
        kept=await (await space.kept(Keeper).settled()).calls(turn),
        totals=totals,
        summary=totals.in_words(),
        answer=_answer(entries),
        running=isinstance(first, Started) and first.turn == turn,
        shown=await record.is_shown(turn),
    )


@ROUTES.get("/{turn}/sent/{call}")
async def get_sent(turn: Id, call: Id, space: MySpace) -> SentPrompt:
    """What the model was given in one call."""
    if not (prompt := await (await space.kept(Keeper).settled()).prompt(turn, call)):
        raise NotFound(
            "What was sent in this call is not kept. Choose how long it is under Settings, Runs."
        )
    return prompt


@ROUTES.get("/{turn}/differences/{other}")
async def get_differences(turn: Id, other: Id, space: MySpace) -> list[Stretch]:
    """The answers of two runs, cut into stretches that are the same and stretches that differ."""
    messages = [await _message(space, each) for each in (turn, other)]
    answers = [_answer(await space.record.turn(message.id)) for message in messages]
    return await asyncio.to_thread(differences, *answers)


async def _message(space: Space, turn: int) -> Message:
    found = next(iter(await space.record.some([turn])), None)
    if not isinstance(found, Message):
        raise NotFound(f"There is no run {turn}. Its conversation may have been deleted.")
    return found


async def _origins(space: Space, entries: Sequence[Entry]) -> list[Origin]:
    copies = {entry.copy_of: entry for entry in entries if entry.copy_of}
    origins = []
    for first in await space.record.some(list(copies)):
        copy = copies[first.id]
        changed = isinstance(first, Step) and isinstance(copy, Step) and first.output != copy.output
        origins.append(Origin(entry=copy.id, turn=first.turn, changed=changed))
    return origins


def _answer(entries: Sequence[Entry]) -> str:
    """The last reply, unless that only led up to a step."""
    last = next((entry for entry in reversed(entries) if isinstance(entry, Reply | Step)), None)
    return last.text.strip() if isinstance(last, Reply) else ""
