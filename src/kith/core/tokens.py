"""A token count that needs no tokenizer, and errs on the high side for ordinary text."""

from bisect import bisect_right
from string import ascii_letters

_PLAIN = (ascii_letters + " ").encode()
_WIDE = bytes(range(128, 256))


def estimate(text: str) -> int:
    """Letters come about 3.6 to a token, other scripts two bytes, digits and marks one each."""
    data = text.encode()
    rest = data.translate(None, _PLAIN)
    marks = len(rest.translate(None, _WIDE))
    return int((len(data) - len(rest)) / 3.6 + (len(rest) - marks) / 2) + marks + 1


def clipped(text: str, tokens: int) -> str:
    """The longest start of `text` that fits in `tokens`."""
    text = text[: max(tokens, 0) * 4]
    fits = bisect_right(range(1, len(text) + 1), tokens, key=lambda end: estimate(text[:end]))
    return text[:fits]
