"""What a model's tokens cost: the person's own price, or else nothing here, or the list price."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from kith.core.entries import Usage
from kith.core.shape import Shape
from kith.models.list_prices import LIST_PRICES, Surcharge
from kith.models.providers import provider_at
from kith.models.settings import ModelEntry
from kith.settings.config import Config
from kith.settings.setting import Setting

Rate = Annotated[float, Field(ge=0, le=100_000, allow_inf_nan=False)]


class Rates(Shape):
    """In US dollars for a million tokens."""

    input: Rate
    output: Rate
    cached: Rate | None = Field(default=None, description="For input read from a cache.")
    stored: Rate | None = Field(default=None, description="For input written to a cache.")


class OwnRates(Rates):
    model: str  # a name can be given to another model, which must not inherit the price


OWN_PRICES = Setting[dict[str, OwnRates]](
    key="usage.prices",
    type=dict[str, OwnRates],
    default={},
    title="Your own prices",
    description="What a million tokens cost, by the model's name.",
    section=None,
    scope="server",
)


@dataclass(frozen=True, slots=True)
class Price:
    """Rates as a turn uses them. Building a validator would hold up the first one."""

    input: float
    output: float
    cached: float | None = None
    stored: float | None = None
    long: Surcharge | None = None

    def of(self, used: Usage) -> float:
        cached = self.input if self.cached is None else self.cached
        stored = self.input if self.stored is None else self.stored
        fresh = max(used.input - used.cached - used.stored, 0)
        sent = fresh * self.input + used.cached * cached + used.stored * stored
        written = used.output * self.output
        if self.long and used.input > self.long.over:
            sent, written = sent * self.long.input, written * self.long.output
        return (sent + written) / 1_000_000


FREE = Price(input=0, output=0)


def price_for(config: Config, name: str, entry: ModelEntry, *, is_local: bool) -> Price | None:
    return own_price(config, name, entry) or (FREE if is_local else list_price(entry))


def own_price(config: Config, name: str, entry: ModelEntry) -> Price | None:
    own = config.get(OWN_PRICES).get(name)
    if not own or own.model != entry.model:
        return None
    return Price(own.input, own.output, own.cached, own.stored)


def list_price(entry: ModelEntry) -> Price | None:
    """Only at the service's own address: whoever resells a model sets another price."""
    if not (prices := LIST_PRICES.get(provider_at(entry.url or "").name)):
        return None
    model = entry.model.removeprefix("models/")  # as Gemini lists them
    listed = prices.get(model) or prices.get(re.sub(r"-20\d\d(-?)\d\d\1\d\d$", "", model))
    return Price(*listed) if listed else None
