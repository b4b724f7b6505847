"""The words of a question: which matter, which mean the same, and which point to Kith itself."""

import re

_FILLER = frozenset(
    """
    a an the this that these those my me i your you it its s some any another other one all
    kith app please to of for in on at from with by into about as and or so up out
    is are was be has have do does did can what which how where when just again here
    get go make let use using set change turn see view show find choose pick want say tell
    enable configure adjust old past current
    """.split()  # noqa: SIM905
)
# What people say, and the manual's words for it.
_ALSO = {
    word: ours
    for theirs, ours in {
        "chat chats": "conversation",
        "answer answers response": "reply",
        "start create": "begin",
        "remove erase": "delete",
        "cancel interrupt": "stop",
        "summarize summarizing summary": "summarise",
        "rename": "title",
        "switch": "pick choose another",
        "connect": "add",
        "dark": "night",
        "light": "day",
        "limit": "budget",
        "cost costs spent spending": "usage",
        "fahrenheit celsius": "units",
        "keep store stored": "kept",
    }.items()
    for word in theirs.split()
}

_NAMED = re.compile(r"\b(kith|this app)\b", re.IGNORECASE)
_ADDRESS = re.compile(r"^((hey|hi|ok|okay)\W+)?kith\b|,\s*kith\W*$", re.IGNORECASE)
# "Start a conversation" and "save a model" mean other things too. These pairs hardly do.
_OWN = re.compile(
    r"""\b(
        off.the.record | emergency.lock | slash.commands? | (my|the).workspace | budget.settings?
      | you.(just|did) | (change|set).your | attach.a.(file|picture|image)
      | (new|private|this|one).(conversation|chat|reply)
      | (rename|delete|pin|unpin|archive|export|tag|search|compact|summari[sz]\w+)
        \b.*\b(conversation|chat)s?
      | (stop|regenerate|steer)\b.*\b(reply|answer|response)
      | (add|switch|change|compare)\b.*\bmodels?
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def key_words(question: str) -> list[str]:
    plain = re.sub(r"\b(dark|light|night|day) mode\b", r"\1 theme", question[:500].lower())
    return [word for word in re.findall(r"\w+", plain) if word not in _FILLER]


def alike(word: str) -> str:
    return f"{word} {_ALSO.get(word, '')}"


def names_kith(question: str) -> bool:
    """Not by merely addressing it, as in "Kith, how do I open a port?"."""
    return bool(_NAMED.search(_ADDRESS.sub("", question)))


def has_kiths_terms(question: str) -> bool:
    return bool(_OWN.search(question))
