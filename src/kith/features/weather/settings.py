"""Where the person lives, and the units that they think in."""

from typing import Annotated, Literal

from pydantic import Field

from kith.settings.setting import Setting

LONGEST_PLACE = 120

HOME_PLACE = Setting[str](
    key="weather.place",
    type=Annotated[str, Field(max_length=LONGEST_PLACE)],
    default="",
    title="Home place",
    description="Whose weather you mean when you name no place, such as Portland, Oregon.",
    section="Weather",
)
UNITS = Setting[Literal["auto", "metric", "imperial"]](
    key="weather.units",
    type=Literal["auto", "metric", "imperial"],
    default="auto",
    title="Units",
    description="By time zone means °F and mph in the United States, and °C and km/h elsewhere.",
    section="Weather",
    choices={"auto": "By time zone", "metric": "°C and km/h", "imperial": "°F and mph"},
)

SETTINGS = [HOME_PLACE, UNITS]
