"""Telling the weather."""

import asyncio
from urllib.parse import urlsplit

from kith.agent.tool import Preview, Result, tool
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.core.cards import Outgoing
from kith.core.errors import KithError, TooLarge
from kith.features.weather.forecast import forecast
from kith.features.weather.open_meteo import PLACES
from kith.features.weather.places import find_place
from kith.features.weather.settings import HOME_PLACE, LONGEST_PLACE
from kith.features.weather.units import units_for

_CREDIT = "Data: https://open-meteo.com"  # its licence asks for a link, and a terminal has no card


def _meant(turn: Turn, place: str) -> str:
    if not (place := " ".join(place.split()) or turn.space.config.get(HOME_PLACE)):
        raise KithError(
            "No home place is set for the weather. Name a place, as in “weather in Lisbon”, "
            "or enter your home place in Settings, under Weather."
        )
    if len(place) > LONGEST_PLACE:
        raise TooLarge(f"A place's name may have {LONGEST_PLACE} characters. Give a town's name.")
    return place


async def _preview(turn: Turn, place: str) -> Preview:
    card = Outgoing(to=urlsplit(PLACES).netloc, text=_meant(turn, place))
    return Preview("Look up the weather for this place?", card, basis=card.text)


@tool(
    effect=Effect.FETCH,
    label="Get the weather",
    about="Sends the place's name to Open-Meteo.",
    title="Check the weather",
    preview=_preview,
    source="Open-Meteo",
)
async def get_weather(turn: Turn, place: str = "") -> Result:
    """The weather now and for 7 days. `place` is like "Paris, Texas", or empty for home."""
    way_out = turn.space.way_out
    found, fits = await find_place(way_out, _meant(turn, place))
    card, text = await forecast(
        way_out, found, await asyncio.to_thread(units_for, turn.space.config)
    )
    doubt = "" if fits else f"I found no {found.name} in the region named, so this is another. "
    return Result(
        f"{doubt}{text}\n\n{_CREDIT}",
        card=card,
        title=f"Checked the weather in {found.name}",
    )


TOOLS = [get_weather]
