"""Splitting text into searchable words, in scripts with spaces and without."""

import re
import unicodedata

# Marks count as letters, or every Hindi and Thai vowel would end a word.
TOKENIZER = "porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'"
MOST_WORDS = 32

_GAP = "\u200b"
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
    "\uf900-\ufaff\U00020000-\U0003ffff]"
)


def spaced(text: str) -> str:
    """Make each character of an unspaced script a word. A query finds runs of them as phrases."""
    return UNSPACED.sub(rf"{_GAP}\g<0>{_GAP}", unicodedata.normalize("NFC", text))


def unspaced(text: str) -> str:
    return text.replace(_GAP, "")


def terms(typed: str, most: int = MOST_WORDS) -> list[str]:
    """Each word as a quoted FTS5 phrase, so that nothing typed is ever query syntax."""
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in typed[:2000])
    return [f'"{spaced(word)}"' for word in dict.fromkeys(kept.split())][:most]
