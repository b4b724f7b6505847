"""The questions about Kith itself: those that need no model, and those that get it a hint."""

from kith.agent.direct import OPENING, Direct, Occasion
from kith.features.help.shapes import could_ask_for_help

_HERE = "[for me|to you] [here|in kith] [kith]"


def _leaves_no_doubt(occasion: Occasion, question: str) -> bool:
    from kith.features.help.doubt import leaves_no_doubt

    return leaves_no_doubt(occasion, question)


def _hint(occasion: Occasion, question: str) -> str:
    from kith.features.help.answers import hint
    from kith.features.help.doubt import may_be_about_kith

    return hint(occasion.tools, question) if may_be_about_kith(occasion, question) else ""


REQUESTS = [
    Direct(
        "get_help",
        [
            f"{OPENING} what can (you|kith) do {_HERE}",
            f"{OPENING} what can I (say|ask [you]) {_HERE}",
            f"{OPENING} (what|which) [slash] commands (are there|do you have|can I use) {_HERE}",
        ],
    ),
    Direct("get_help", ["{question}"], sure=could_ask_for_help, suits=_leaves_no_doubt, hint=_hint),
]
