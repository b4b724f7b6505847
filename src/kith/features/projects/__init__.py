"""Projects, with their own instructions and workspace."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Projects, with their own instructions and workspace",
    parts=[],
)
