"""What a model's tokens cost."""

from pydantic import Field

from kith.core.entries import Usage
from kith.core.shape import Shape
from kith.models.settings import ModelEntry
from kith.settings.config import Config


class Price(Shape):
    """In US dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cached: float | None = Field(default=None, ge=0, description="For input read from a cache.")
    stored: float | None = Field(default=None, ge=0, description="For input written to a cache.")

    def of(self, used: Usage) -> float:
        cached = self.input if self.cached is None else self.cached
        stored = self.input if self.stored is None else self.stored
        fresh = max(used.input - used.cached - used.stored, 0)
        sent = fresh * self.input + used.cached * cached + used.stored * stored
        return (sent + used.output * self.output) / 1_000_000


FREE = Price(input=0, output=0)


def price_for(config: Config, name: str, entry: ModelEntry, *, is_local: bool) -> Price | None:
    return FREE if is_local else None
