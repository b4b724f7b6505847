"""Attaching, reading, finding and changing the person's files."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Files",
    parts=["routes", "tools", "checks"],
    core_tools=["read_file", "write_file"],
    cues="file folder directory subfolder workspace document rename move delete remove edit "
    "replace typo tidy organise organize grep",
)
