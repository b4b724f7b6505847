"""Health checks, for the Health page and `kith doctor`."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Health",
    parts=["routes", "checks"],
)
