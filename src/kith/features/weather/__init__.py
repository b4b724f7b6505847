"""The weather now and for the week, from Open-Meteo."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Weather",
    parts=["settings", "tools", "requests"],
    cues="weather forecast rain rainy snow sunny windy storm umbrella temperature humid hot cold",
)
