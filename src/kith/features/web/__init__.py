"""Searching the web and reading its pages."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="The web",
    parts=["settings", "tools"],
    core_tools=["web_search"],
    cues="http https www com org io co edu gov url link website site webpage page article blog pdf",
)
