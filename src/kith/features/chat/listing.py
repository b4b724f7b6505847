"""The list of conversations over HTTP: finding, filing, exporting and deleting them."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import AwareDatetime

from kith.accounts.guard import Pin
from kith.agent.filing import Filing, file_under, tag_from
from kith.agent.needs import MySpace, MyTurns, TheContacts
from kith.core.conversation import Conversation
from kith.features.chat.export import Export, export
from kith.store.conversations import Filter
from kith.store.projects import Projects

ROUTES = APIRouter()


@ROUTES.get("/conversations")
async def list_conversations(
    space: MySpace,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    before: AwareDatetime | None = None,
    before_id: str = "",
    project: Annotated[str | None, Query(description="Its id or its name.")] = None,
    tag: str | None = None,
    pinned: bool | None = None,
    archived: bool = False,
) -> list[Conversation]:
    """Newest first. For the next page, give the last one's `updated` and `id` as `before…`."""
    project = (await Projects(space.db).find(project)).id if project else None
    only = Filter(archived, pinned, project, tag_from(tag) if tag else None)
    return await space.record.conversations.recent(only, limit, before, before_id)


@ROUTES.get("/tags")
async def list_tags(space: MySpace) -> list[str]:
    """Those in use, the commonest first."""
    return await space.record.conversations.tags()


@ROUTES.get("/conversations/{conversation}")
async def get_conversation(conversation: str, space: MySpace) -> Conversation:
    return await space.record.conversations.get(conversation)


@ROUTES.patch("/conversations/{conversation}")
async def change_conversation(conversation: str, body: Filing, space: MySpace) -> Conversation:
    return await file_under(space, conversation, body)


@ROUTES.get("/conversations/{conversation}/export")
async def export_conversation(conversation: str, space: MySpace) -> Export:
    """The versions that are shown, as Markdown."""
    return await export(space, conversation)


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
