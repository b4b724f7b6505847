"""Comparing sequences."""

from collections.abc import Iterable
from itertools import takewhile


def shared_start(one: Iterable[object], other: Iterable[object]) -> int:
    """How many items two sequences have in common before they first differ."""
    pairs = zip(one, other, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
