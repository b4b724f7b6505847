"""Keeping conversations in order: projects, titles, tags, pins and the archive."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Projects, with their own instructions and workspace",
    parts=["slash", "routes", "jobs"],
)
