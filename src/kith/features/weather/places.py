"""Finding the place that some words name."""

import re
from collections.abc import Iterator

from pydantic import BaseModel

from kith.core.errors import NotFound
from kith.features.weather.open_meteo import PLACES, ask
from kith.net.way_out import WayOut

# A place is known by its English name and by that in one language more, which its letters hint at.
_LANGUAGES = {
    **{"de": "[äöüß]", "pt": "[ãõ]", "es": "[ñáíóú]", "fr": "[éèêç]", "pl": "[łńśż]", "da": "[øæ]"},
    **{
        "uk": "[іїє]",
        "ru": "[а-я]",
        "el": "[α-ω]",
        "he": "[\u05d0-\u05ea]",
        "ar": "[\u0621-\u064a]",
    },
    **{"hi": "[\u0900-\u097f]", "th": "[\u0e00-\u0e7f]", "ko": "[가-힣]", "zh": "[\u4e00-\u9fff]"},
}


class Place(BaseModel):
    """Open-Meteo leaves out whatever is zero or empty."""

    name: str
    latitude: float = 0
    longitude: float = 0
    admin1: str = ""
    country: str = ""
    country_code: str = ""
    population: int = 0

    @property
    def in_full(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, [self.name, self.admin1, self.country])))


class _Found(BaseModel):
    results: list[Place] = []


async def find_place(way_out: WayOut, typed: str) -> tuple[Place, bool]:
    """The place, and whether it fits all of the words. If not, it fits those before the comma."""
    for name in _readings(typed):
        if place := await _best(way_out, name):
            return place, True

    town, _, region = (piece.strip() for piece in typed.partition(","))
    # "Pune, IN" was taken for a town in Indiana.
    if re.fullmatch("[A-Za-z]{2}", region) and (
        place := await _best(way_out, town, countryCode=region.upper())
    ):
        return place, True
    if region and (place := await _best(way_out, town)):
        return place, False
    raise NotFound(
        "Open-Meteo knows no place of that name. Name a town nearby, in English if it has an "
        "English name, such as: weather in Munich, Germany"
    )


def _readings(typed: str) -> Iterator[str]:
    """A state or country counts only after a comma, which people leave out: "Paris TX"."""
    yield typed
    if "," not in typed:
        words = typed.split()
        for region in range(1, min(len(words), 3)):
            yield f"{' '.join(words[:-region])}, {' '.join(words[-region:])}"


async def _best(way_out: WayOut, name: str, **more: str) -> Place | None:
    hinted = [code for code, letters in _LANGUAGES.items() if re.search(letters, name.lower())]
    places = []
    for language in ["en", *hinted[:1]]:
        query = {"name": name, "count": "1", "language": language, **more}
        places += (await ask(way_out, PLACES, query, _Found)).results
    return max(places, key=lambda place: place.population, default=None)
