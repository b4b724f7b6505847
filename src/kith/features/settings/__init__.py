"""Reading and changing every declared setting."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Settings",
    parts=["routes", "checks", "tools", "slash"],
    cues="setting preference theme timezone budget",
)
