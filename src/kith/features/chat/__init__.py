"""Conversations: sending a message, stopping a reply, answering an approval."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Conversations",
    parts=["slash", "routes", "jobs"],
)
