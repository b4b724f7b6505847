"""Which models the person has, which one talks, and how long Kith waits for it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from kith.core.shape import Shape
from kith.settings.setting import Setting

Api = Literal["openai", "responses", "anthropic", "ollama"]
ModelJob = Literal["talking", "coding", "pictures", "background"]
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

SETTINGS = (ADDED, ACTIVE, PATIENCE, IDLE)
