"""What the record holds: conversations, and the four kinds of entry in them."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from kith.core.cards import Card
from kith.core.consent import Approval, Decision
from kith.core.labels import CLEAN, Labels
from kith.core.shape import Shape


def now() -> datetime:
    return datetime.now(UTC)


class Conversation(Shape):
    id: str
    title: str
    updated: datetime
    app: str | None = Field(
        default=None, description="The name of the API key that began it, if one did."
    )
    private: bool = Field(default=False, description="It uses only local models, and no web.")
    off_record: bool = Field(default=False, description="It is held in memory only.")


class BaseEntry(Shape):
    id: int
    conversation: str
    turn: int = Field(description="The id of the message that began this entry's turn.")
    time: datetime = Field(default_factory=now)
    labels: Labels = CLEAN


class Message(BaseEntry):
    """What the person, or an app, said."""

    kind: Literal["message"] = "message"
    text: str
    context: str = Field(
        default="", description="What Kith added for the model, replayed unchanged."
    )


class Usage(Shape):
    input: int = 0
    output: int = 0
    cached: int = Field(default=0, description="How much of the input was already computed.")


class Sealed(Shape):
    """What a provider wants back unchanged with a call's result, such as signed reasoning."""

    by: str
    tokens: int = Field(description="About what it takes of the window, with the calls in it.")
    data: dict[str, JsonValue]


class Reply(BaseEntry):
    """The text of one model call, or the answer to a direct request."""

    kind: Literal["reply"] = "reply"
    text: str = ""
    reasoning: str = ""
    state: Literal["writing", "done", "stopped", "cut", "too_long"] = "writing"
    model: str | None = None
    usage: Usage | None = None
    sealed: Sealed | None = None
    seconds: float | None = None


class Call(Shape):
    """A tool call exactly as it was made. `arguments` may not be valid JSON."""

    id: str
    name: str
    arguments: str


class Step(BaseEntry):
    """A tool call together with its result, so that neither is ever stored without the other."""

    kind: Literal["step"] = "step"
    origin: Literal["model", "attachment", "direct"]
    reply: int | None = Field(
        default=None, description="The reply in which the model made this call."
    )
    call: Call
    tool: str
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    paths: tuple[str, ...] = Field(default=(), description="Its files, with links resolved.")
    title: str = Field(description="The step in plain words, such as 'Read notes.txt'.")
    status: Literal["pending", "waiting", "running", "done", "failed", "denied", "refused"] = (
        "pending"
    )
    output: str = Field(
        default="", description="What the model is told. `card` is what a screen shows."
    )
    card: Card | None = None
    fingerprint: str = Field(default="", description="The same for every spelling of one call.")
    sent: str = Field(default="", description="For a fetch, the words that the gate judged.")
    listed: tuple[str, ...] = Field(default=(), description="Addresses that code took from it.")
    decision: Decision | None = Field(default=None, description="The gate's, if it got that far.")
    approval: Approval | None = None
    earlier_approvals: tuple[Approval, ...] = ()
    undo: str | None = Field(default=None, description="Set if it can be undone, or redone.")
    undone: bool = False
    seconds: float | None = None

    @property
    def approvals(self) -> tuple[Approval, ...]:
        return (*self.earlier_approvals, self.approval) if self.approval else ()


class Notice(BaseEntry):
    """A word from Kith itself, such as why a turn failed. The model never sees it."""

    kind: Literal["notice"] = "notice"
    text: str
    error: str | None = Field(default=None, description="The error's code, if the turn failed.")


Entry = Annotated[Message | Reply | Step | Notice, Field(discriminator="kind")]


def is_open(entry: Entry) -> bool:
    """Whether a turn still has to finish this entry."""
    if isinstance(entry, Step):
        return entry.status in ("pending", "waiting", "running")
    return isinstance(entry, Reply) and entry.state == "writing"
