"""Answers about Kith itself."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Answers about Kith itself",
    parts=["tools", "requests", "slash", "routes"],
    cues="kith slash",
)
