"""The kinds of deed that a reply can claim, in English, and the tools that can have done each.

The patterns are plain strings, so each is compiled only once a reply needs it.
"""

from typing import NamedTuple

FILE_NAME = (
    r"(?<![\w-])(?!(?:node|next|vue|react|three|d3)\.js)[\w-]+\.(?:txt|md|csv|tsv|json|ya?ml|toml"
    r"|ini|xml|html?|css|[jt]sx?|py|sh|rs|go|c|java|sql|log|pdf|docx?|xlsx?|png|jpe?g|zip|ics|mp[34]|mov)\b"
)
FILE = rf"(?:\b(?:files?|folders?|director(?:y|ies)|workspace|disk|desktop)\b|{FILE_NAME})"
ORDER = (  # what stands before a verb that is an order
    r"(?:^|[.,;:!?\n] ?|\b(?:and|then|please|pls|now|just|also"
    r"|(?:can|could|would|will) you|you to) )"
)
_POST = r"\b(?:e-?mails?|messages?|texts?|sms|invit\w+|reply|reminder|notification)\b"
_PLANS = r"\b(?:reminders?|alarms?|timers?|calendar|to-?do list)\b"
_WEB = r"\b(?:web|online|internet|websites?|site|google|wikipedia|link|url)\b"
_FILE_TOOLS = r"(?:write|edit|move)_file"
_NOTE_TOOLS = f"remember|memory|note|{_FILE_TOOLS}"


class Deed(NamedTuple):
    verbs: str  # as a reply says them
    rest: str  # what follows the verb. "I removed the comma" claims no deed
    asked: str  # as a request says it
    tools: str  # part of a tool's name
    by_a_program: bool = True  # whether a command could have done it
    only_if_asked: bool = False  # unasked, it is a manner of speaking

    @property
    def changes(self) -> bool:
        return self.asked not in (_SEARCH, _RUN, READ)


_REMIND = "remind|wake|set|add|put|schedule|start|cancel"
_REMEMBER = "remember|note|make a note|save|keep|forget"
_CHANGE = "change|switch|set|turn|enable|disable|use|update"
_WRITE = (
    "save|store|export|put|add|append|create|make|write|edit|update|change|fix|replace|copy"
    "|summari[sz]e|convert|back up"
)
_DELETE = "delete|remove|erase|clear|clean|tidy|get rid"
_RUN = "run|re-?run|execute|test|install|commit|push|restart"
_SEND = "send|e-?mail|text|message|forward|tell(?! me)|let(?! me|'s)|notify|reply"
READ = "read|open"
_SEARCH = "search|look|google|find|check"

# The first that fits a claim is its kind.
DEEDS = (
    Deed(
        "set added created scheduled started put made saved cancelled canceled",
        rf"(?!.*{FILE}).{{0,60}}{_PLANS}",
        _REMIND,
        "remind|alarm|timer|event|calendar|to_?do|schedul",
        by_a_program=False,
    ),
    Deed(
        "remind",
        r" you\b.*(?:\b(?:at|in) \d|tomorrow|tonight|\w+day\b)",
        _REMIND,
        "remind",
        by_a_program=False,
    ),
    Deed(
        "saved stored added committed updated made noted jotted",
        r".{0,60}\b(?:to|in) (?:my |long-term )*memory\b| my (?:memory|notes)| a note\b"
        r"| (?:it|that|this) down",
        _REMEMBER,
        _NOTE_TOOLS,
    ),
    Deed("noted", r" (?:that|your)\b", _REMEMBER, _NOTE_TOOLS, only_if_asked=True),
    Deed(
        "changed switched set turned enabled disabled updated",
        rf"(?!.*{FILE}).{{0,60}}\b(?:settings?|theme|(?:dark|light) mode|time ?zone)\b",
        _CHANGE,
        f"setting|{_FILE_TOOLS}",
        by_a_program=False,
    ),
    Deed(
        "deleted removed erased",
        rf".{{1,60}} from .{{0,20}}{FILE}",
        _DELETE,
        "(delete|edit|write)_file",
    ),
    Deed("deleted removed erased trashed cleared", rf".{{0,60}}{FILE}", _DELETE, "delete_file"),
    Deed(
        "moved renamed organised organized",
        rf".{{0,80}}{FILE}",
        "move|rename|organi[sz]e|tidy|sort|put",
        _FILE_TOOLS,
    ),
    Deed(
        "saved stored exported",
        rf".*(?:{FILE}|\bsave\b)| (?:it|them|that|this|your)\b"
        r"| the(?: \w+){1,2}(?: for you)?\W*$",
        _WRITE,
        _NOTE_TOOLS,
    ),
    Deed(
        "created made generated",
        rf"(?: (?!(?:of|for|from|that|which|to)\b)\S+){{0,4}}? \W*{FILE}",
        _WRITE,
        _FILE_TOOLS,
    ),
    Deed(
        "wrote written added appended put copied edited updated changed modified fixed replaced",
        rf"(?:.{{0,60}} (?:to|in|into|as))?(?: (?:the|a|your|that|new|both))* \W*\S*?{FILE}",
        _WRITE,
        _FILE_TOOLS,
    ),
    Deed(
        "ran run re-ran reran re-run executed",
        r"(?! (?:into|out|across|through)\b).{0,30}"
        rf"(?:\b(?:tests?|commands?|scripts?|code|program|build|linter|query)\b|`|{FILE_NAME})",
        _RUN,
        "^run_|_job",
    ),
    Deed("tested", r" (?:it|this|the (?:code|script|fix))\b", _RUN, "^run_"),
    Deed("installed uninstalled restarted", "", _RUN, "^run_"),
    Deed("committed pushed", r".{0,30}\b(?:changes|commit|branch|code|fix)\b", _RUN, "^run_"),
    Deed("emailed e-mailed texted messaged", "", _SEND, "send|mail|message"),
    Deed("sent forwarded", rf".{{0,40}}(?:{_POST}|\bto \w)", _SEND, "send|mail|message"),
    Deed(
        "booked reserved ordered",
        r".{0,30}\b(?:table|room|flight|ticket|taxi|hotel|seat|appointment)s?\b",
        "book|reserve|order",
        "book|order|event",
    ),
    Deed(
        "searched checked looked browsed visited found",
        rf"(?! (?:no|that)\b)(?:.{{0,30}}\bonline\b| (?:\S+ ){{0,3}}{_WEB})",
        _SEARCH,
        "web|page|weather",
    ),
    Deed("searched", r" (?!my\b|for\b|no\b)", _SEARCH, "search|page|find|list|^run_"),
    Deed("opened read", rf" (?:\S+ ){{0,2}}\W*{FILE_NAME}", READ, "_file"),
    Deed("visited", r" (?:the|that|your) (?:page|site|link)", _SEARCH, "web|page"),
    Deed("googled", "", _SEARCH, "web|page"),
    Deed(
        "looked", r" (?:\w+ )?up\b(?! (?:at|from|to|and)\b)", _SEARCH, "search|read|list|get|find"
    ),
    Deed("did ran", r" a (?:\w+ ){0,2}search\b", _SEARCH, "search|find"),
)
VERBS = frozenset(verb for deed in DEEDS for verb in deed.verbs.split())
