"""Cutting a text into the part that fits a model's window."""

import re

from kith.core.errors import KithError
from kith.core.tokens import clipped

_LINE_END = re.compile(r"\r\n?")


def page_of(text: str, line: int, tokens: int) -> str:
    """From `line` on, in whole lines, with a note on how to read the rest."""
    text = _LINE_END.sub("\n", text).removesuffix("\n")
    if not text:
        return "(The file is empty.)"
    total = text.count("\n") + 1
    if line > total:
        raise KithError(f"The file has only {total} lines.")

    rest = text.split("\n", line - 1)[-1]
    page = clipped(rest, tokens)
    if len(page) == len(rest):
        return page

    whole, found, _ = page.rpartition("\n")
    last = line + whole.count("\n")
    if not found:
        return f"{page}\n[Line {line} of {total} is too long, and only its start is shown.]"
    return f"{whole}\n[Lines {line} to {last} of {total}. Read on from line {last + 1}.]"
