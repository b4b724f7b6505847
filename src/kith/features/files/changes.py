"""What writing a file would change, and writing it."""

import difflib
import hashlib
import os
from collections.abc import Iterator
from json import detect_encoding
from pathlib import Path

from kith.core.entries import Diff
from kith.core.errors import KithError, NotFound
from kith.core.sequences import shared_start
from kith.features.files.text import read_text
from kith.store.files import replace_file
from kith.store.vault import BLANK

MOST_LINES_COMPARED = 4000  # difflib takes minutes on long texts with many equal lines
MOST_REMOVED_SHOWN = 100_000  # characters; what would be written is always shown whole


def compare(path: Path, shown: str, content: str) -> tuple[Diff, str]:
    """The diff, and a hash of the text that it was made against."""
    old = _current(path, shown)
    return _diff(shown, old, content), hashlib.sha256((old or "").encode()).hexdigest()


def write(path: Path, shown: str, content: str) -> Diff:
    old = _current(path, shown)
    diff = _diff(shown, old, content)
    if "\r\n" in (old or "") and "\r" not in content:
        content = content.replace("\n", "\r\n")  # a model only ever sees \n
    try:
        if not (diff.new_file or os.access(path, os.W_OK)):
            raise KithError(f"{shown} is read-only. Change that, or write to another file.")
        encoding = "utf-8" if diff.new_file else detect_encoding(path.read_bytes())
        replace_file(path, content.encode(encoding), new_mode=0o666)
    except OSError as error:
        raise KithError(f"{shown:.200} cannot be written: {error.strerror}.") from error
    return diff


def _current(path: Path, shown: str) -> str | None:
    try:
        return read_text(path, shown)
    except NotFound:
        return None
    except KithError:  # its own words could tell the model what it has no leave to read
        raise KithError(
            f"{shown:.200} is not a text file that Kith can show, so it is never replaced. "
            "Write to another name."
        ) from None


def _diff(shown: str, old: str | None, content: str) -> Diff:
    if content.count(BLANK) > (old or "").count(BLANK):
        raise KithError(f"This would write {BLANK} in place of a real key. Edit {shown} by hand.")
    lines = _unified(_lines(old or ""), _lines(content))
    return Diff(path=shown, new_file=old is None, lines=list(_abridged(lines)))


def _abridged(lines: list[str]) -> Iterator[str]:
    room, hidden = MOST_REMOVED_SHOWN, 0
    for line in lines:
        if line[0] in "+@" or (room := room - len(line)) > 0:
            yield line
        elif line[0] == "-":
            hidden += 1
    if hidden:
        yield f"@@ {hidden:,} more lines are removed, and not shown @@"


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


def _unified(old: list[str], new: list[str]) -> list[str]:
    """Only the part between the first and the last difference is compared."""
    same_start = shared_start(old, new)
    same_end = shared_start(reversed(old[same_start:]), reversed(new[same_start:]))
    start, end = max(same_start - 3, 0), max(same_end - 3, 0)
    old, new = old[start : len(old) - end], new[start : len(new) - end]

    if max(len(old), len(new)) > MOST_LINES_COMPARED:
        return [_heading(start, start), *(f"-{x}" for x in old), *(f"+{x}" for x in new)]

    lines = []
    for hunk in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes():
        lines.append(_heading(start + hunk[0][1], start + hunk[0][3]))
        for tag, old_from, old_to, new_from, new_to in hunk:
            lines += [(" " if tag == "equal" else "-") + line for line in old[old_from:old_to]]
            lines += [] if tag == "equal" else [f"+{line}" for line in new[new_from:new_to]]
    return lines


def _heading(old_line: int, new_line: int) -> str:
    return f"@@ -{old_line + 1} +{new_line + 1} @@"
