"""The lines that differ between two texts, for a card."""

import difflib
from collections.abc import Iterator

from kith.core.cards import Diff
from kith.core.sequences import shared_start

MOST_LINES_COMPARED = 4000  # difflib takes minutes on long texts with many equal lines
MOST_REMOVED_SHOWN = 100_000  # characters; what would be written is always shown whole


def diff_of(shown: str, old: str | None, new: str) -> Diff:
    lines = _unified(_lines(old or ""), _lines(new))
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
    """A lone carriage return stays in its line, as it does for a shell, and is shown as a mark."""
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
