"""How sure it is that a question is about Kith, and that the manual has its answer."""

import re

from kith.agent.direct import Occasion
from kith.core.entries import Reply
from kith.features.help.shapes import HOW_TO
from kith.features.help.topics import Topics, topics_of
from kith.features.help.wording import key_words

# Shares of a question's words that one topic holds.
WEAK, DECENT, STRONG = 0.33, 0.5, 0.85

_ADDRESS = re.compile(r"^((hey|hi|ok|okay)\W+)?kith\b|,\s*kith\W*$")
_NAMED = re.compile(r"\b(kith|this app|off.the.record|emergency lock)\b")
_ADDRESSED = re.compile(
    r"\b((get|make|let|stop|have) you|your (tool|setting)s?"
    r"|(this|new|private) (conversation|chat))\b"
)
# Other programs have these too, but seldom in the first thing that someone asks here.
_OWN_TERMS = re.compile(
    r"\b((my|the) workspace|budget settings?|you just|add a model|(my old|the) conversations?)\b"
)
_I_AND_YOU = re.compile(r"\b(i|to)\b.*\b(you|your)\b")
_THINGS = re.compile(r"\b(conversation|chat|reply|model|file|history|pin|summary)s?\b")
_PLACE = re.compile(r"\b(?:in|on|at) (?:(?:an?|my|the) )?(\w+)")


def leaves_no_doubt(occasion: Occasion, question: str) -> bool:
    text = _without_address(question)
    is_named = bool(_NAMED.search(text))
    if not HOW_TO.search(question) and (occasion.has_model or not is_named):
        return False

    topics = topics_of(occasion.tools)
    if is_named or not occasion.has_model:
        return topics.coverage(question) >= DECENT and may_be_about_kith(occasion, question)
    is_strong = _is_strong(topics, question)
    if is_strong and _ADDRESSED.search(text):
        return True
    # After a model's reply, "the theme" or "your file" may well be from what was talked about.
    if any(isinstance(entry, Reply) and entry.model for entry in occasion.earlier):
        return False
    if _OWN_TERMS.search(text) and may_be_about_kith(occasion, question):
        return True
    return (is_strong and bool(_I_AND_YOU.search(text))) or _is_a_title(topics, text)


def may_be_about_kith(occasion: Occasion, question: str) -> bool:
    topics, text = topics_of(occasion.tools), _without_address(question)
    is_how_to = bool(HOW_TO.search(question))
    if _NAMED.search(text) or (is_how_to and _I_AND_YOU.search(text)):
        return topics.coverage(question) >= WEAK
    if any(key_words(place) and not topics.coverage(place) for place in _PLACE.findall(text)):
        return False  # such as "in Outlook", which the manual never mentions
    if len(words := key_words(question)) == 1:  # nearly any word is somewhere in the manual
        is_pointed = is_how_to or " /" in text
        return is_pointed and bool(topics.titled(words, "page", "setting", "command"))
    # A wordy question has words to spare, so a few of them in one place will do.
    is_several = topics.coverage(question, least_words=2) >= (WEAK if is_how_to else DECENT)
    return is_several or (is_how_to and topics.coverage(question) >= DECENT)


def _without_address(question: str) -> str:
    """To speak to Kith, as in "Kith, how do I open a port?", is not to ask about it."""
    return _ADDRESS.sub("", question.lower()).strip()


def _is_strong(topics: Topics, question: str) -> bool:
    """Words can meet in a paragraph by chance, so its heading must have one of them too."""
    if topics.coverage(question, least_words=2) < STRONG:
        return False
    best = topics.nearest(question)[0]
    headed = (topic for word in key_words(question) for topic in topics.titled([word], best.kind))
    return any(topic.title == best.title for topic in headed)


def _is_a_title(topics: Topics, text: str) -> bool:
    """All of its words are in one setting's name or one heading, and hardly by chance."""
    words = [word for word in key_words(text) if not word.startswith("setting")]
    settings = topics.titled(words, "setting")
    if settings and "setting" in text:
        return True
    # "Where is the port?" and "how do I change my name?" name a setting by chance.
    is_whole = any(len(key_words(setting.title)) == len(words) for setting in settings)
    if is_whole and (len(words) > 1 or re.search(r"\b(change|set) the\b", text)):
        return True
    # "Make a project" has one key word, but is a heading word for word.
    asked, pages = HOW_TO.sub("", text).strip(" ?.!"), topics.titled(words, "page")
    if " " in asked and any(page.heading.lower() == asked for page in pages):
        return True
    is_of_a_thing = len(key_words(text)) > 1 and _THINGS.search(text)
    return bool(is_of_a_thing and (pages or topics.has_control(words)))
