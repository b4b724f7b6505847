"""What a turn tells its listeners, and what screens are told besides."""

from typing import Annotated, Literal

from pydantic import Field

from kith.core.entries import Entry
from kith.core.shape import Shape

Outcome = Literal["done", "stopped", "failed"]


class Started(Shape):
    type: Literal["started"] = "started"
    conversation: str
    turn: int


class Saved(Shape):
    """An entry is new or has changed. It replaces any copy with the same id."""

    type: Literal["saved"] = "saved"
    entry: Entry


class Written(Shape):
    """More text for the end of a reply's `text` or `reasoning`."""

    type: Literal["written"] = "written"
    entry: int
    part: Literal["text", "reasoning"]
    text: str


class Progress(Shape):
    """What is being waited for. `done` and `total` are bytes, when it is a download."""

    type: Literal["progress"] = "progress"
    text: str
    done: int | None = None
    total: int | None = None


class Ended(Shape):
    type: Literal["ended"] = "ended"
    outcome: Outcome


class Snapshot(Shape):
    """The newest entries of the conversation being watched, if any.

    It opens every stream, and comes again when another version is shown. A running turn's events
    follow from its `started` on, so folding the stream always ends at the true state.
    """

    type: Literal["snapshot"] = "snapshot"
    entries: list[Entry]
    more: bool


class Changed(Shape):
    """Data under /api/<topic> is out of date."""

    type: Literal["changed"] = "changed"
    topic: str


TurnEvent = Started | Saved | Written | Progress | Ended
Event = Annotated[TurnEvent | Snapshot | Changed, Field(discriminator="type")]
