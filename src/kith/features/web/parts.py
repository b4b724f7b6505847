"""A page's text, given out in parts that fit a model's window."""

from dataclasses import dataclass, field
from math import ceil

from kith.core.errors import NotFound
from kith.core.tokens import clipped
from kith.net.address import Url


@dataclass
class Page:
    url: Url  # after redirects
    title: str
    text: str
    # The room differs from call to call, so a part starts where the one before it really ended.
    starts: list[int] = field(default_factory=lambda: [0])

    def part(self, number: int, tokens: int) -> tuple[str, int]:
        """The part, and about how many there are. That equals `number` only for the last one."""
        del self.starts[number:]
        while len(self.starts) <= number:
            if self.starts[-1] == len(self.text):
                last = len(self.starts) - 1
                raise NotFound(f"The page ends with part {last}. Ask for that or an earlier one.")
            self.starts.append(self._end(self.starts[-1], tokens))
        start, end = self.starts[-2:]
        return self.text[start:end], number + ceil((len(self.text) - end) / (end - start))

    def _end(self, start: int, tokens: int) -> int:
        fitting = clipped(self.text[start : start + tokens * 4], tokens)
        if start + len(fitting) < len(self.text):
            for gap in ("\n", " "):
                if (found := fitting.rfind(gap, len(fitting) * 3 // 4)) > 0:
                    return start + found + 1
        return start + len(fitting)
