"""Asking Open-Meteo, with a plain reason when that fails."""

import asyncio
from collections.abc import Mapping
from typing import TypeVar

import httpx2
from pydantic import BaseModel, ValidationError

from kith.core.errors import Unavailable
from kith.net.check import Purpose
from kith.net.way_out import WayOut

PLACES = "https://geocoding-api.open-meteo.com/v1/search"
FORECASTS = "https://api.open-meteo.com/v1/forecast"
SECONDS = 15

Answer = TypeVar("Answer", bound=BaseModel)


async def ask(
    way_out: WayOut, url: str, query: Mapping[str, str | float], shape: type[Answer]
) -> Answer:
    try:
        async with asyncio.timeout(SECONDS):
            response = await way_out.client(Purpose("get the weather")).get(url, params=query)
    except (TimeoutError, httpx2.HTTPError):
        raise Unavailable(
            "Open-Meteo, the weather service, cannot be reached. "
            "Check this computer's connection, and try again."
        ) from None

    if response.status_code == 429:
        raise Unavailable(
            "Open-Meteo has had too many requests from this network. Try again in an hour."
        )
    try:
        if response.status_code != 200:
            reason = _Refusal.model_validate_json(response.content).reason
            raise Unavailable(f"Open-Meteo gave no weather ({reason:.200}). Try again later.")
        return shape.model_validate_json(response.content)
    except ValidationError:
        raise Unavailable(
            f"Open-Meteo's answer ({response.status_code}) lacks the weather. Try again later."
        ) from None


class _Refusal(BaseModel):
    reason: str
