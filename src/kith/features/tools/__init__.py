"""The list of tools: for the person, who sets each one's rule, and for the model."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Finding more tools",
    parts=["routes", "tools", "slash"],
)
