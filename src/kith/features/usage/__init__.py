"""What models have used and cost."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="What models have used and cost",
    parts=["settings", "routes", "slash"],
)
