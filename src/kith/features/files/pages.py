"""Cutting a text into the part that fits a model's window."""

from typing import NamedTuple

from kith.core.errors import KithError
from kith.core.tokens import clipped
from kith.features.files.text import plain_ends


class Page(NamedTuple):
    text: str
    part: str = ""  # which part of the file it is, unless it is the whole


def page_of(text: str, line: int, tokens: int) -> Page:
    """From `line` on, in whole lines, with a note on how to read the rest."""
    text = plain_ends(text).removesuffix("\n")
    if not text:
        return Page("(The file is empty.)")
    total = text.count("\n") + 1
    if line > total:
        raise KithError(f"The file has only {total} lines.")

    rest = text.split("\n", line - 1)[-1]
    page = clipped(rest, tokens)
    if len(page) == len(rest):
        return Page(page, f"from line {line:,}" if line > 1 else "")

    whole, found, _ = page.rpartition("\n")
    last = line + whole.count("\n")
    if not found:
        note = f"Line {line} of {total} is too long, and only its start is shown."
        return Page(f"{page}\n[{note}]", f"only the start of line {line:,}")
    note = f"Lines {line} to {last} of {total}. Read on from line {last + 1}."
    return Page(f"{whole}\n[{note}]", f"only lines {line:,} to {last:,} of {total:,}")
