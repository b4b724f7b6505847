"""Reading, writing and attaching the person's text files."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Files",
    parts=["routes", "tools", "checks"],
    core_tools=["read_file", "write_file"],
)
