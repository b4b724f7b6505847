"""A conversation and a project, as lists and headers show them."""

from datetime import datetime

from pydantic import Field

from kith.core.shape import Shape


class Conversation(Shape):
    id: str
    title: str
    updated: datetime
    app: str | None = Field(
        default=None, description="The name of the API key that began it, if one did."
    )
    own: bool = Field(default=True, description="The person can speak in it, unlike in an app's.")
    private: bool = Field(default=False, description="It uses only local models, and no web.")
    off_record: bool = Field(default=False, description="It is held in memory only.")
    project: str | None = Field(default=None, description="The id of its project.")
    project_name: str | None = None
    coding: bool = Field(default=False, description="Its project has the coding model answer.")
    pinned: bool = False
    archived: bool = False
    tags: list[str] = Field(default_factory=list)


class Project(Shape):
    id: str
    name: str
    instructions: str = ""
    workspace: str | None = Field(default=None, description="Its own folder, if it has one.")
    coding: bool = Field(default=False, description="The coding model answers in it.")
