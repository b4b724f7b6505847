"""Where two answers differ, word by word."""

import re
from difflib import SequenceMatcher

from pydantic import Field

from kith.core.errors import TooLarge
from kith.core.shape import Shape

MOST_WORDS = 10_000
# Chinese and Japanese have no spaces, so there each character counts as a word.
_LETTERS = r"[^\W\u3040-\u9fff]+"
_WORD = re.compile(rf"(?:{_LETTERS}(?:[.,:'\u2019]{_LETTERS})*|\S)\s*")


class Stretch(Shape):
    same: bool
    one: str = Field(description="The stretches' `one` make up the first answer.")
    other: str


def differences(one: str, other: str) -> list[Stretch]:
    ones, others = _WORD.findall(one), _WORD.findall(other)
    if max(len(ones), len(others)) > MOST_WORDS:
        raise TooLarge(
            f"Differences are marked in answers of up to {MOST_WORDS:,} words. "
            "Read these side by side."
        )
    matcher = SequenceMatcher(None, [w.rstrip() for w in ones], [w.rstrip() for w in others])
    return [
        Stretch(same=how == "equal", one="".join(ones[a:b]), other="".join(others[c:d]))
        for how, a, b, c, d in matcher.get_opcodes()
    ]
