"""Which units the weather is told in."""

from importlib.resources import files
from typing import Literal

from kith.features.weather.settings import UNITS
from kith.settings.config import Config
from kith.settings.general import TIMEZONE

Units = Literal["metric", "imperial"]

_UNITED_STATES = {"US", "PR", "GU", "VI", "AS", "MP"}


def units_for(config: Config) -> Units:
    """The person's own, wherever the weather is. It reads a file."""
    if (chosen := config.get(UNITS)) != "auto":
        return chosen
    zone = config.get(TIMEZONE)
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines())
    is_american = any(row[0] in _UNITED_STATES and row[2] == zone for row in rows)
    return "imperial" if is_american or zone.startswith("US/") else "metric"
