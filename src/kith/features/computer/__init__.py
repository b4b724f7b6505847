"""How the computer that Kith runs on is doing."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="This computer",
    parts=["tools", "requests"],
    cues="computer laptop pc cpu processor ram disk storage battery uptime",
)
