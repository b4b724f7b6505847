"""Noticing that an order which needs a tool is reported as carried out, in whatever words."""

import re

from kith.agent.deeds import FILE, ORDER
from kith.agent.wording import sentences_of

# No reply can do these by itself.
_OF_THE_WORLD = """
    save re-?run execute kill restart reboot install uninstall deploy commit push download upload
    zip unzip send e-?mail forward post buy pay cancel subscribe unsubscribe schedule reschedule
    empty lock unlock upgrade mute dim archive
""".split()  # noqa: SIM905
_PHRASES = r"back up|set up|(?:turn|switch)(?: \w+){0,4} (?:on|off)|reply to|let \w+ know|text \w+"
_IN_WORDS = r"(?:me (?:what|how|why|who|of)|(?:me )?through|these|the following|\w+ is)\b"
# These can be done to words in the chat as well, so the message must name a thing outside it.
_OF_ANYTHING = """
    add append put set remove delete clear clean fix change update edit replace convert merge move
    rename copy make create sort organi[sz]e bump get.rid enable disable start stop
    run order share book forget remind
""".split()  # noqa: SIM905
_THING = (
    rf"{FILE}|\B\.\w+\b|\b(?:calendar|cron\w*|cache|trash|inbox|repo\w*|branch|server|database"
    r"|settings?|alarm|timer|reminder|to-?do|my \w+ list|playlist|thermostat|lights?"
    r"|tests?|script|migration|table (?:for|at)|tickets?|photos?|at \d+|tomorrow|tonight|address)\b"
)
_QUESTION = r"(?:^|[,.] )(?:how|what|who|when|why|which|where|is|are|does|do (?:i|people))\b"
_STEMS = "|".join(verb.removesuffix("e") for verb in _OF_THE_WORLD + _OF_ANYTHING)
_DID = (
    rf"(?:(?:{_STEMS}|back|turn|switch|appl|plac|confirm|complet|finish)\w?ed"
    r"|sent|ran|wrote|written|bought|paid|copied|replied|emptied|let\s\w+(?:\s\w+)?\sknow)"
)
_REPORT = rf"""(?x)
    ^\W* (?:\w+[,!][ ])? (?:all[ ])? (?:done|set|t(?:aken|ook)[ ]care[ ]of)\b (?![ ]\w)
    | you're[ ]all[ ]set | went[ ]through
    | [✓✔✅] | \[x\] | \bsuccessfully\b | \b(?:is|are)[ ]now\b | \bnow[ ](?:has|contains)\b
    | ^\W* (?:\w+,?[ ]){{0,2}} {_DID} (?:\W*$|[ ](?:to|from|as|in)\b) | ^\W* (?:just[ ])? {_DID}\b
    | \bi(?:'ve|[ ]have)? [ ] (?:\w+[ ]|.*\band[ ])? (?:{_DID}|set|put)\b
    | \b(?:been|(?:was|were|is|are)(?![ ]\w+[ ](?:by|in[ ]\w*[ ]?\d)))[ ](?:\w+ly[ ])?{_DID}\b
    | \b\d+[ ]tests?[ ]pass | \b(?:is|are)[ ](?:off|on|gone|running|live)\W*$ | 's[ ]gone\b
"""
_NOT_DONE = (
    r"\b(?:can't|cannot|can not|couldn't|could not|unable|not able|won't|haven't|didn't|already"
    r"|don't (?:have|see)|no (?:access|way)|failed|nothing (?:has|was)|here's how|steps)\b"
)
_NO_REPORT = r"\b(?:if|once|when|after|until|will|'ll|would|should|could|make sure|not|never)\b"


def reported_done(request: str, text: str) -> str | None:
    """The sentence that says so. A reply that declines or explains anywhere is believed."""
    line = re.split(r"\n|: ", request.strip())[0]  # what follows is material
    if not _is_an_order(line, has_code="```" in text) or re.search(_QUESTION, line):
        return None
    sentences = list(sentences_of(text))
    if any(re.search(_NOT_DONE, each.plain) for each in sentences):
        return None
    for each in sentences:
        if re.search(_REPORT, each.plain) and not re.search(rf"{_NO_REPORT}|\?$", each.plain):
            return each.text
    return None


def _is_an_order(line: str, *, has_code: bool) -> bool:
    if re.search(rf"{ORDER}(?:{'|'.join(_OF_THE_WORLD)}|{_PHRASES})\b(?! {_IN_WORDS})", line):
        return True
    is_asked = re.search(rf"{ORDER}(?:{'|'.join(_OF_ANYTHING)})\b", line)
    return bool(is_asked and re.search(FILE if has_code else _THING, line))
