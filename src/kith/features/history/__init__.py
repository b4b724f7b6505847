"""Searching past conversations by their words."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Past conversations",
    parts=["routes", "tools"],
    cues="earlier yesterday previously history conversation discussed mentioned told talked",
)
