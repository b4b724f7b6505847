"""The list of conversations over HTTP: finding, naming and deleting them."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import AwareDatetime, StringConstraints

from kith.accounts.guard import Pin
from kith.agent.needs import MySpace, MyTurns, TheContacts
from kith.core.conversation import Conversation
from kith.core.shape import Body

ROUTES = APIRouter()


class Rename(Body):
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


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
