"""Choosing, adding, downloading and testing models."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Models",
    parts=["slash", "routes", "jobs", "checks"],
)
