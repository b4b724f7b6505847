"""The questions about Kith itself that need no model."""

from kith.agent.direct import OPENING, Direct, Occasion
from kith.core.entries import Reply

_HERE = "[for me|to you] [here|in kith] [kith]"


def _is_about_kith(occasion: Occasion, question: str) -> bool:
    """Only if one topic holds all of its words, and something marks those as Kith's own."""
    from kith.features.help import wording
    from kith.features.help.topics import topics_of

    is_named = wording.names_kith(occasion.text)
    # After a model's reply, "the theme" may well be that of whatever was being talked about.
    if not is_named and any(isinstance(e, Reply) and e.model for e in occasion.earlier):
        return False
    topics = topics_of(occasion.tools)
    is_marked = is_named or wording.has_kiths_terms(question)
    # "Where is the port?" and "how do I change my name?" name a setting by chance.
    is_a_change = question.lower().startswith(("change the ", "set the ", "set my home "))
    says_setting = "setting" in occasion.text.lower()
    if is_a_change or says_setting:
        is_marked |= topics.names_a_setting(question, in_part=says_setting)
    return is_marked and bool(wording.key_words(question) and topics.holding(question))


def _has_a_saying(occasion: Occasion, question: str) -> bool:
    from kith.features.help.topics import topics_of

    found = topics_of(occasion.tools).holding(question)
    is_said = question.lower().startswith(("get ", "check ", "see "))
    return (is_said and any(t.kind == "saying" for t in found)) or _is_about_kith(
        occasion, question
    )


REQUESTS = [
    Direct(
        "get_help",
        [
            f"{OPENING} what can (you|kith) do {_HERE}",
            f"{OPENING} what can I (say|ask [you]) {_HERE}",
            f"{OPENING} (what|which) [slash] commands (are there|do you have|can I use) {_HERE}",
        ],
    ),
    Direct(
        "get_help",
        [
            f"{OPENING} how ((do|can) I|to) {{question}}",
            f"{OPENING} (where (is|are|does|(do|can) I)|where's) {{question}}",
            f"{OPENING} is there a [slash] (command|setting|way) (for|to) {{question}}",
        ],
        suits=_is_about_kith,
    ),
    Direct("get_help", [f"{OPENING} what can I say (to|for) {{question}}"], suits=_has_a_saying),
]
