"""What the record holds: the five kinds of entry in a conversation."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from kith.core.cards import Card
from kith.core.consent import Approval, Decision
from kith.core.labels import CLEAN, Labels
from kith.core.shape import Shape


def now() -> datetime:
    return datetime.now(UTC)


class BaseEntry(Shape):
    id: int
    conversation: str
    turn: int = Field(description="The id of the message that began this entry's turn.")
    time: datetime = Field(default_factory=now)
    labels: Labels = CLEAN
    aside: bool = Field(default=False, description="A slash command or its answer, for no model.")
    copy_of: int | None = Field(
        default=None, description="Set if it was taken over from another version of its turn."
    )


class Message(BaseEntry):
    """What the person, or an app, said."""

    kind: Literal["message"] = "message"
    text: str
    context: str = Field(
        default="", description="What Kith added for the model, replayed unchanged."
    )
    steers: bool = Field(default=False, description="It carries on a reply that was not over.")
    model: str | None = Field(default=None, description="The model asked for, if one was.")
    versions: tuple[int, ...] = Field(
        default=(), description="If it was edited or answered again: each turn that stood here."
    )


class Usage(Shape):
    input: int = 0
    output: int = 0
    cached: int = Field(default=0, description="How much of the input was already computed.")
    stored: int = Field(default=0, description="How much of the input was written to a cache.")
    estimated: bool = Field(default=False, description="The server gave no count of its own.")
    cost: float | None = Field(default=None, description="In US dollars, if the price is known.")


class Fill(Shape):
    """How full the model's window is."""

    tokens: int
    window: int
    whole_from: int = Field(default=0, description="Earlier turns have their results cut short.")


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
    place: str | None = Field(default=None, description="Where it ran, if not on this computer.")
    usage: Usage | None = None
    fill: Fill | None = None
    unbacked: str | None = Field(
        default=None, description="Its words that claim an action which no step took."
    )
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
    recalled: bool = Field(default=False, description="Its output is the person's memory.")
    undo: str | None = Field(default=None, description="Set if it can be undone, or redone.")
    undone: bool = False
    seconds: float | None = None

    @property
    def approvals(self) -> tuple[Approval, ...]:
        return (*self.earlier_approvals, self.approval) if self.approval else ()


class Notice(BaseEntry):
    """A word from Kith itself, such as why a turn failed. Its `text` is for the person alone."""

    kind: Literal["notice"] = "notice"
    text: str
    error: str | None = Field(default=None, description="The error's code, if the turn failed.")
    topic: Literal["fallback", "budget", "unbacked"] | None = None
    told: str = Field(default="", description="What the model is told, if anything.")


class Summary(BaseEntry):
    """What the model reads in place of the turns before `upto`, which all stay in the record.

    Code picks `excerpts` at once. Later a model writes them up, with more, into `text`.
    """

    kind: Literal["summary"] = "summary"
    upto: int
    text: str = ""
    text_upto: int = Field(default=0, description="`text` covers the turns before this one.")
    model: str | None = Field(default=None, description="The model that wrote `text`.")
    excerpts: tuple[str, ...] = ()
    window: int = Field(description="The size of window that it is meant for.")
    fill: Fill | None = None
    undone: bool = False


Entry = Annotated[Message | Reply | Step | Notice | Summary, Field(discriminator="kind")]


def task_in(entries: Sequence[Entry]) -> list[Entry]:
    """The last turn's entries, after those of the turns that it steers and carries on."""
    said = (e for e in reversed(entries) if type(e) is Message and not (e.steers or e.aside))
    first = next(said, entries[0])
    return [entry for entry in entries if entry.turn >= first.turn]


def standing_summary(entries: Iterable[Entry]) -> Summary | None:
    """The newest that has not been undone."""
    made = [entry for entry in entries if type(entry) is Summary and not entry.undone]
    return made[-1] if made else None


def is_open(entry: Entry) -> bool:
    """Whether a turn still has to finish this entry."""
    if isinstance(entry, Step):
        return entry.status in ("pending", "waiting", "running")
    return isinstance(entry, Reply) and entry.state == "writing"
