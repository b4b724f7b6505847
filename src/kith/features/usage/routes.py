"""Usage and prices over HTTP."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from kith.accounts.guard import Pin
from kith.agent.needs import MySpace, TheModels
from kith.core.shape import Body, Shape
from kith.core.tally import Tally
from kith.features.usage.report import UsageReport, report
from kith.features.usage.store import used_in
from kith.models.list_prices import AS_OF
from kith.models.prices import FREE, OWN_PRICES, OwnRates, Rates, own_price, price_for
from kith.models.shelf import Shelf
from kith.settings.config import Config

ROUTES = APIRouter()
MOST_DAYS = 3660


class PriceRow(Shape):
    name: str
    model: str
    embedded: bool
    source: Literal["own", "local", "list", "unknown"]
    price: Rates | None


class Prices(Shape):
    models: list[PriceRow]
    as_of: str = Field(description="The month in which the list prices were looked up.")


class NewPrice(Body):
    price: Rates | None = Field(description="Null takes the person's own price away.")


@ROUTES.get("")
async def get_usage(
    space: MySpace, days: Annotated[int, Query(ge=1, le=MOST_DAYS)] = 7
) -> UsageReport:
    return await report(space, days)


@ROUTES.get("/conversations/{conversation}")
async def get_conversation_usage(conversation: str, space: MySpace) -> Tally:
    """What its replies used, in every version."""
    await space.record.conversations.get(conversation)
    return await used_in(space.db, conversation)


@ROUTES.get("/prices")
async def list_prices(space: MySpace, models: TheModels) -> Prices:
    rows = [_row(space.config, models.shelf, name) for name in models.shelf.entries]
    return Prices(models=rows, as_of=AS_OF)


@ROUTES.put("/prices/{name}")
async def set_price(
    name: str, body: NewPrice, space: MySpace, models: TheModels, pin: Pin
) -> PriceRow:
    """It counts from the next call on. What was used before keeps its cost."""
    if _row(space.config, models.shelf, name).source in ("own", "list"):
        await pin.demand()  # a lower price lets more past every budget in dollars
    model = models.shelf.entry(name).model
    own = {name: OwnRates(model=model, **dict(body.price))} if body.price else {}
    await asyncio.to_thread(
        space.config.update, OWN_PRICES, lambda old: {n: old[n] for n in old if n != name} | own
    )
    space.screens.changed("usage")
    return _row(space.config, models.shelf, name)


def _row(config: Config, shelf: Shelf, name: str) -> PriceRow:
    entry = shelf.entry(name)
    price = price_for(config, name, entry, is_local=shelf.is_local(name))
    usual: Literal["local", "list", "unknown"]
    usual = "local" if price is FREE else "list" if price else "unknown"
    return PriceRow(
        name=name,
        model=entry.model,
        embedded=entry.url is None,
        source="own" if own_price(config, name, entry) else usual,
        price=Rates.model_validate(price, from_attributes=True) if price else None,
    )
