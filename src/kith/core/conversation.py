"""A conversation as lists and headers show it."""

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
    private: bool = Field(default=False, description="It uses only local models, and no web.")
    off_record: bool = Field(default=False, description="It is held in memory only.")
