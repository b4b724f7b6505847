"""Filing a conversation: its title, pin, tags, project and place in the archive."""

import unicodedata

from pydantic import Field

from kith.agent.space import Space
from kith.core.conversation import Conversation
from kith.core.errors import KithError, NotAllowed, TooLarge
from kith.core.shape import Body
from kith.store.projects import Projects

LONGEST_TITLE = 200
LONGEST_TAG = 40
MOST_TAGS = 20


class Filing(Body):
    """What is left out stays as it is."""

    title: str | None = None
    pinned: bool | None = None
    archived: bool | None = None
    tags: list[str] | None = None
    project: str | None = Field(default=None, description="An id or a name. Null moves it out.")


async def file_under(space: Space, conversation: str, filing: Filing) -> Conversation:
    """A move counts from the next message. A reply under way ends where it began."""
    conversations = space.record.conversations
    thread = await conversations.thread(conversation)
    columns = filing.model_dump(exclude_none=True)
    if filing.title is not None:
        columns["title"] = one_line(space.vault.redact(filing.title), "title", LONGEST_TITLE)
    if filing.tags is not None:
        if len(filing.tags) > MOST_TAGS:
            raise TooLarge(f"A conversation has at most {MOST_TAGS} tags. Take some off.")
        columns["tags"] = sorted({tag_from(space.vault.redact(tag)) for tag in filing.tags})
    if filing.project and thread.audience.kind != "owner":
        raise NotAllowed(
            f"This conversation belongs to {thread.app}, which would get the project's "
            "instructions and files. Give it a tag instead."
        )
    if "project" in filing.model_fields_set:
        project = await Projects(space.db).find(filing.project) if filing.project else None
        columns["project"] = project and project.id

    if columns:
        await conversations.change(conversation, columns)
        space.screens.changed("chat")
    return await conversations.get(conversation)


def tag_from(typed: str) -> str:
    """One word in small letters, so that "#Trips" and "trips" are the same tag."""
    tag = one_line(typed.strip().lstrip("#-").replace(",", " "), "tag", LONGEST_TAG)
    return unicodedata.normalize("NFC", tag.lower().replace(" ", "-"))


def one_line(typed: str, what: str, longest: int) -> str:
    if not (line := " ".join(typed.replace("\0", " ").split())):
        raise KithError(f"The {what} is empty. Type one.")
    if len(line) > longest:
        raise TooLarge(f"A {what} has at most {longest} characters. Shorten it.")
    return line
