"""The time and the date, here or in another zone."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Time and date",
    parts=["tools", "requests"],
    cues="timezone zone clock",
)
