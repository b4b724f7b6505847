"""Standing rules, the audit trail, the hosts contacted, and the emergency lock."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Safety",
    parts=["routes"],
)
