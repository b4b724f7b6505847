"""A place's forecast, as a card and in words."""

from datetime import date, datetime, timedelta, timezone

from pydantic import BaseModel

from kith.core.cards import Day, Hour, Sky, Weather
from kith.features.weather.open_meteo import FORECASTS, ask
from kith.features.weather.places import Place
from kith.features.weather.units import Units
from kith.net.way_out import WayOut

# WMO weather codes, each row from its number up to the next.
_SKIES: dict[int, tuple[Sky, str]] = {
    0: ("clear", "clear"),
    1: ("clear", "mostly clear"),
    2: ("partly_cloudy", "partly cloudy"),
    3: ("cloudy", "overcast"),
    40: ("fog", "fog"),
    50: ("drizzle", "drizzle"),
    56: ("drizzle", "freezing drizzle"),
    60: ("rain", "light rain"),
    62: ("rain", "rain"),
    64: ("rain", "heavy rain"),
    66: ("rain", "freezing rain"),
    70: ("snow", "light snow"),
    72: ("snow", "snow"),
    74: ("snow", "heavy snow"),
    76: ("snow", "light snow"),
    80: ("rain", "showers"),
    82: ("rain", "heavy showers"),
    85: ("snow", "snow showers"),
    95: ("storm", "thunderstorms"),
}
_LIKELY = 50  # per cent


# These three name what is asked for. Any value in a series can be null.
class _Now(BaseModel):
    temperature_2m: float
    apparent_temperature: float | None
    relative_humidity_2m: float
    wind_speed_10m: float
    weather_code: int
    is_day: bool


class _Hours(BaseModel):
    time: list[datetime]
    temperature_2m: list[float | None]
    precipitation_probability: list[float | None]


class _Days(BaseModel):
    time: list[date]
    weather_code: list[int | None]
    temperature_2m_min: list[float | None]
    temperature_2m_max: list[float | None]
    precipitation_probability_max: list[float | None]


class _Answer(BaseModel):
    utc_offset_seconds: int
    current: _Now
    hourly: _Hours
    daily: _Days


async def forecast(way_out: WayOut, place: Place, units: Units) -> tuple[Weather, str]:
    query: dict[str, str | float] = {
        "latitude": place.latitude,
        "longitude": place.longitude,
        "current": _asked(_Now),
        "hourly": _asked(_Hours),
        "daily": _asked(_Days),
        "timezone": "auto",
        "forecast_hours": 24,
        "forecast_days": 7,
    }
    if units == "imperial":
        query |= {"temperature_unit": "fahrenheit", "wind_speed_unit": "mph"}
    answer = await ask(way_out, FORECASTS, query, _Answer)

    now, days = answer.current, _days(answer.daily)
    feels_like = now.apparent_temperature
    card = Weather(
        place=place.in_full,
        units=units,
        sky=_sky(now.weather_code)[0],
        is_day=now.is_day,
        temperature=now.temperature_2m,
        feels_like=now.temperature_2m if feels_like is None else feels_like,
        humidity=round(now.relative_humidity_2m),
        wind=now.wind_speed_10m,
        hours=_hours(answer.hourly, timezone(timedelta(seconds=answer.utc_offset_seconds))),
        days=[day for day, _ in days],
    )
    lines = [_day_line(day, sky, answer.daily.time[0], units) for day, sky in days]
    return card, "\n".join([_now_line(card, _sky(now.weather_code)[1]), "", *lines]).strip()


def _asked(series: type[BaseModel]) -> str:
    return ",".join(name for name in series.model_fields if name != "time")


def _sky(code: int) -> tuple[Sky, str]:
    return _SKIES[max((first for first in _SKIES if first <= code), default=0)]


def _percent(chance: float | None) -> int | None:
    return None if chance is None else round(chance)


def _hours(hours: _Hours, zone: timezone) -> list[Hour]:
    rows = zip(hours.time, hours.temperature_2m, hours.precipitation_probability, strict=False)
    return [
        Hour(time=time.replace(tzinfo=zone), temperature=degrees, rain_chance=_percent(chance))
        for time, degrees, chance in rows
        if degrees is not None
    ]


def _days(days: _Days) -> list[tuple[Day, str]]:
    """Each with its sky in words."""
    series = days.temperature_2m_min, days.temperature_2m_max, days.precipitation_probability_max
    told = []
    for when, code, low, high, chance in zip(days.time, days.weather_code, *series, strict=False):
        if code is not None and low is not None and high is not None:
            sky, words = _sky(code)
            day = Day(date=when, sky=sky, low=low, high=high, rain_chance=_percent(chance))
            told.append((day, words))
    return told


def _degrees(value: float, units: Units) -> str:
    return f"{round(value)}°{'F' if units == 'imperial' else 'C'}"


def _now_line(card: Weather, sky: str) -> str:
    line = f"In {card.place} it's {_degrees(card.temperature, card.units)} now: {sky}."
    if round(card.feels_like) != round(card.temperature):
        line += f" It feels like {_degrees(card.feels_like, card.units)}."
    speed = "mph" if card.units == "imperial" else "km/h"
    line += f" The wind is {round(card.wind)} {speed} and the humidity {card.humidity}%."
    if wet := next((hour for hour in card.hours if (hour.rain_chance or 0) >= _LIKELY), None):
        day = "today" if wet.time.date() == card.hours[0].time.date() else "tomorrow"
        line += f" Rain or snow is likely around {wet.time:%H:%M} {day}, local time."
    return line


def _day_line(day: Day, sky: str, today: date, units: Units) -> str:
    near = {0: "Today, ", 1: "Tomorrow, "}.get((day.date - today).days, "")
    when = f"{near}{day.date:%A} {day.date.day} {day.date:%B}"
    falls = "snow" if day.sky == "snow" else "rain"
    chance = "" if day.rain_chance is None else f", {day.rain_chance}% chance of {falls}"
    return f"- {when}: {sky}, {round(day.low)} to {_degrees(day.high, units)}{chance}"
