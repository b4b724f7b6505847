"""How each reply came about."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="How each reply came about",
    parts=["settings", "slash", "routes", "jobs"],
)
