"""What a program has printed. Only the start and the end are kept."""

import re
from collections.abc import Callable

from kith.core.tokens import clipped, estimate

KEPT = 96 * 1024  # bytes, at each end
LONGEST_SECRET = 4096
GAP = "\n[… the middle is left out …]\n"

_ESCAPES = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"  # colours and cursor moves
    r"|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?"  # titles, links and other strings
    r"|\x1b[ -/]*[0-~]"
    r"|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]"
)


class Output:
    def __init__(self) -> None:
        self.size = 0
        self._start = self._end = b""

    def add(self, data: bytes) -> None:
        self.size += len(data)
        room = KEPT - len(self._start)
        self._start += data[:room]
        self._end = (self._end + data[room:])[-KEPT:]

    def text(self, redact: Callable[[str], str], tokens: int) -> str:
        """Secrets are blanked before anything is cut, or half of one could get through."""
        if self.size <= 2 * KEPT:
            return shortened(redact(_plain(self._start + self._end)), tokens)
        # A secret may lie across the edge of what was kept.
        start = redact(_plain(self._start))[:-LONGEST_SECRET]
        return shortened(start + GAP + redact(_plain(self._end))[LONGEST_SECRET:], tokens)


def shortened(text: str, tokens: int) -> str:
    """The start, and more of the end, which is where a program says how it went."""
    if estimate(text) <= tokens:
        return text
    room = tokens - estimate(GAP)
    start, end = text.partition(GAP)[0], text.rpartition(GAP)[2]
    return clipped(start, room // 3) + GAP + clipped(end[::-1], room * 2 // 3)[::-1]


def _plain(data: bytes) -> str:
    """Of a line that was redrawn, such as a progress bar, only the last state is left."""
    lines = _ESCAPES.sub("", data.decode(errors="replace")).split("\n")
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
