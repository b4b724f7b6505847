"""The ways of asking for the weather that need no model."""

import re

from kith.agent.direct import OPENING, WHAT_IS, Direct

_NOW = "[[right] now|[for] today|at the moment] [please] [kith]"
_WEATHER = "([current|today's|todays] weather [forecast|report]|forecast)"
_ASKING = (
    f"{OPENING} ([the] [current|today's|todays] weather [forecast|report]"
    f"|({WHAT_IS}|how is|how's|hows) [the] {_WEATHER} [like|looking]"
    f"|[can you|could you] (tell me|show me|give me|check|get) [the] {_WEATHER})"
)

# Words that turn a place's name into something more. A real name that holds one goes to the model.
_MORE = frozenset(
    """
    a an the my our your his her their this that these those it i me we you here there home
    and or but vs versus then so if than also please kith thanks why how what when where which
    in on at to of for from with without by during after before until over near around about
    is are was were be will does do did like
    now today tonight tomorrow tmrw tmr yesterday next last later soon currently usually ago
    morning afternoon evening night noon midnight overnight weekend hourly daily weekly
    hour hours day days week weeks month months year years future past
    monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thurs fri sat sun
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec
    spring summer autumn fall winter season monsoon christmas easter
    celsius fahrenheit metric imperial degrees detail general town space
    """.split()  # noqa: SIM905
)
_NAME = re.compile(r"[^\W\d_]+(?:(?:[ '’-]|\. ?|, ?)[^\W\d_]+){0,4}")
_STATE = re.compile(r"(?: [A-Z]{2}|, ?[A-Za-z]{2})$")  # "Portland, OR" holds no "or"


def _is_only_a_place(place: str = "") -> bool:
    words = re.findall(r"\w+", _STATE.sub("", place).lower())
    is_plain = _NAME.fullmatch(place) and not re.search(r"\w{3}\. ", place) and place.count(",") < 3
    return not place or (bool(is_plain) and _MORE.isdisjoint(words))


REQUESTS = [
    Direct(
        "get_weather",
        [f"{_ASKING} [here|outside] {_NOW}", f"{_ASKING} [today|now] in {{place}} {_NOW}"],
        sure=_is_only_a_place,
    ),
    Direct(
        "get_weather",
        [f"{_ASKING} for {{place}} {_NOW}"],
        sure=lambda place: place[0].isupper() and _is_only_a_place(place),  # not "for hiking"
    ),
]
