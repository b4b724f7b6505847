"""The password, the PIN, sign-in links and API tokens."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Password and API keys",
    parts=["routes"],
)
