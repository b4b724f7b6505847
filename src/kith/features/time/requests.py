"""The ways of asking for the time or the date that need no model."""

from kith.agent.direct import Direct

_OPENING = "[hey|hi|ok|okay] [kith] [please]"
_WHAT_IS = "(what is|what's|whats)"
_CLOSING = "[[right] now|today] [please] [kith]"

REQUESTS = [
    Direct(
        "get_time",
        [
            f"{_OPENING} what (time|day|date) is it {_CLOSING}",
            f"{_OPENING} what (day|date) is today {_CLOSING}",
            f"{_OPENING} {_WHAT_IS} (the [current]|today's|todays) (time|date) {_CLOSING}",
            f"{_OPENING} [can you|could you] tell me the (time|date) {_CLOSING}",
            f"{_OPENING} ([can you|could you] tell me|do you know) what time it is {_CLOSING}",
        ],
    )
]
