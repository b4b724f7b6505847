"""Testing and comparing models."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Testing and comparing models",
    parts=["routes"],
)
