"""The slash commands and the manual over HTTP. These read files, so they run in threads."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from kith.agent.needs import TheTools
from kith.core.errors import NotFound
from kith.core.shape import Shape
from kith.features.help.manual import ManualPage, manual
from kith.features.help.topics import Sayings, Topic, sayings, topics_of

ROUTES = APIRouter()


class SlashRow(Shape):
    name: str
    takes: str
    about: str
    fresh: bool = Field(description="A client should begin a conversation with the words after it.")


class PageRow(Shape):
    name: str
    title: str
    headings: list[str]


@ROUTES.get("/commands")
def list_slash_commands(tools: TheTools) -> list[SlashRow]:
    return [SlashRow.model_validate(command, from_attributes=True) for command in tools.slash]


@ROUTES.get("/sayings")
def list_sayings(tools: TheTools) -> list[Sayings]:
    """What can be said with no model."""
    return sayings(tools)


@ROUTES.get("/search")
def search_help(q: Annotated[str, Query(max_length=500)], tools: TheTools) -> list[Topic]:
    """The topics that hold every word, best first. The last word may be unfinished."""
    return topics_of(tools).holding(q, unfinished=True)


@ROUTES.get("/pages")
def list_manual_pages() -> list[PageRow]:
    return [
        PageRow(name=p.name, title=p.title, headings=[s.title for s in p.sections if s.level == 2])
        for p in manual().values()
    ]


@ROUTES.get("/pages/{name}")
def get_manual_page(name: str) -> ManualPage:
    if name not in manual():
        raise NotFound(f"The manual has no page {name!r:.80}. Pick one from Help.")
    return manual()[name]
