"""Which models the person has, which does what, and how long Kith waits for it."""

from datetime import datetime
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from kith.core.shape import Shape
from kith.settings.setting import Setting

Api = Literal["openai", "responses", "anthropic", "ollama"]
ModelJob = Literal["talking", "coding", "pictures", "background"]
MODEL_JOBS: tuple[ModelJob, ...] = get_args(ModelJob)
OwnJob = Literal["coding", "pictures", "background"]  # the talking model is `model.active`
Window = Annotated[int, Field(ge=1024, le=10_000_000)]


class ModelEntry(Shape):
    """A model on a server has a `url`. One that the embedded engine runs has a `file`."""

    model: str
    url: str | None = None
    api: Api = "openai"
    file: str | None = None
    window: Window | None = None

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        if (self.url is None) == (self.file is None):
            raise ValueError("a model needs either a url or a file")
        return self

    @property
    def is_relayed(self) -> bool:
        """Ollama passes a model whose tag ends in "cloud" on to its own servers."""
        return bool(self.url) and self.model.lower().endswith((":cloud", "-cloud"))


class Consent(Shape):
    """When the person agreed that a host gets what they say, and when that it gets their memory."""

    talk: datetime
    memory: datetime | None = None


ADDED = Setting[dict[str, ModelEntry]](
    key="model.added",
    type=dict[str, ModelEntry],
    default={},
    title="Models",
    description="The models that have been added, by name.",
    section=None,
    scope="server",
)
ACTIVE = Setting[str](
    key="model.active",
    type=str,
    default="",
    title="Model in use",
    description="The name of the model that Kith talks with.",
    section=None,
)
JOBS = Setting[dict[OwnJob, str]](
    key="model.jobs",
    type=dict[OwnJob, str],
    default={},
    title="Which model does what",
    description="The model for each job that is not left to the one that talks.",
    section=None,
)
FALLBACKS = Setting[tuple[str, ...]](
    key="model.fallbacks",
    type=tuple[str, ...],
    default=(),
    title="Fallbacks",
    description="The models that take over, in this order, when a job's model fails.",
    section=None,
)
MAY_LEAVE = Setting[bool](
    key="model.fallbacks_may_leave",
    type=bool,
    default=False,
    title="Fallbacks may leave this computer",
    description="Whether a model elsewhere may take over from one on this computer.",
    section=None,
)
CONSENTS = Setting[dict[str, Consent]](
    key="model.consent",
    type=dict[str, Consent],
    default={},
    title="Consent",
    description="The hosts that may be sent what you say, and your memory, with the dates.",
    section=None,
)
PATIENCE = Setting[int](
    key="model.patience",
    type=Annotated[int, Field(ge=1, le=3600)],
    default=120,
    title="Seconds to wait for a model server",
    description="A reply is given up when its server has sent nothing for this long.",
    section="Waiting",
    scope="server",
)
IDLE = Setting[int](
    key="model.idle",
    type=Annotated[int, Field(ge=1, le=7 * 24 * 3600)],
    default=600,
    title="Seconds to keep the local model loaded",
    description="After this long without a message, the local model gives its memory back.",
    section="Waiting",
    scope="server",
    restart=True,
)

SETTINGS = (ADDED, ACTIVE, JOBS, FALLBACKS, MAY_LEAVE, CONSENTS, PATIENCE, IDLE)
