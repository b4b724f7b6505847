"""The ways of asking for the time or the date that need no model."""

from kith.agent.direct import OPENING, WHAT_IS, Direct

_CLOSING = "[[right] now|today] [please] [kith]"

REQUESTS = [
    Direct(
        "get_time",
        [
            f"{OPENING} what (time|day|date) is it {_CLOSING}",
            f"{OPENING} what (day|date) is today {_CLOSING}",
            f"{OPENING} {WHAT_IS} (the [current]|today's|todays) (time|date) {_CLOSING}",
            f"{OPENING} [can you|could you] tell me the (time|date) {_CLOSING}",
            f"{OPENING} ([can you|could you] tell me|do you know) what time it is {_CLOSING}",
        ],
    )
]
