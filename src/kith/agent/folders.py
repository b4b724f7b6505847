"""Which folder is the workspace: a project's own, or else the one in Settings."""

import asyncio
from pathlib import Path
from typing import Annotated

from fastapi import Depends

from kith.agent.needs import MySpace
from kith.core.errors import NotAllowed
from kith.gate.places import Places
from kith.store.projects import Projects


def check_still_there(workspace: Path) -> None:
    """One workspace may lie in another, where a command could swap it for a link to anywhere."""
    if workspace.resolve() != workspace:
        raise NotAllowed(
            f"The workspace {workspace} has become a link to another folder. "
            "Remove the link, or choose the workspace again."
        )


async def _places(
    space: MySpace, conversation: str | None = None, project: str | None = None
) -> Places:
    folder = None
    if conversation:
        folder = (await space.record.conversations.thread(conversation)).brief.workspace
    elif project:
        folder = (await Projects(space.db).find(project)).workspace
    places = await asyncio.to_thread(Places.of, space.config, folder)
    await asyncio.to_thread(check_still_there, places.workspace)
    return places


# For a route about files. It adds the query parameters `conversation` and `project`.
ThePlaces = Annotated[Places, Depends(_places)]
