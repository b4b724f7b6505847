"""The words of a question: which matter, and which mean the same."""

import re

from kith.features.help.shapes import ANY_SHAPE

_FILLER = frozenset(
    """
    a an the this that these those my me i we our your you yourself it its them they some any
    another other one all each every kith app please thanks to of for in on at from with by into
    about as and or so up out if than then but not no too there instead between through over
    is are was were be been has have had do does did can could would will should
    s t m d ve re ll don doesn dont im what which how where when why just again here now
    already exactly actually really still ever even only sure something anything thing things stuff
    get go make made let use using used set change turn see view show find choose pick want say tell
    put give take need like look check enable configure adjust old past current different much many
    without while single main whole specific certain
    increase raise reduce lower able way
    """.split()  # noqa: SIM905
)
# What people say, and the manual's words for it.
_ALSO = {
    word: ours
    for theirs, ours in {
        "chat chats thread threads convo": "conversation",
        "answer answers response responses responding": "reply",
        "start create": "begin new",
        "remove erase wipe clear rid": "delete",
        "cancel interrupt abort kill halt": "stop",
        "summarize summarizing summary shorten": "summarise",
        "context": "window",
        "rename": "title",
        "swap": "switch",
        "connect hook link point": "add",
        "dark": "night",
        "light": "day",
        "limit cap max maximum": "limit budget most",
        "cost costs costing spent spend spending money bill": "usage cost spent dollars",
        "fahrenheit celsius": "units",
        "store stored save saved saves": "kept keep",
        "disable": "off",
        "permission permissions approve approval approvals confirm confirmation": "asks allow",
        "revert restore rollback": "undo",
        "retry redo": "regenerate",
        "upload": "attach",
        "image images pic photo photos": "picture",
        "directory": "folder",
        "login log signin": "sign",
        "forgot lost": "forget forgotten",
        "upgrade": "update",
        "incognito temporary": "record",
        "cli shell": "terminal",
        "hotkey shortcut shortcuts keyboard": "shortcut ctrl",
        "llm ai": "model",
        "chatgpt gpt": "openai",
        "internet online browse browsing": "web",
        "offline": "leaves local",
        "location city": "place",
        "label labels": "tag",
        "site sites website websites": "host",
    }.items()
    for word in theirs.split()
}


def key_words(question: str) -> list[str]:
    plain = ANY_SHAPE.sub(" ", question[:500].lower())
    plain = re.sub(r"\b(dark|light|night|day) mode\b", r"\1 theme", plain)
    return list(dict.fromkeys(word for word in re.findall(r"\w+", plain) if word not in _FILLER))


def alike(word: str) -> str:
    return f"{word} {_ALSO.get(word, '')}"
