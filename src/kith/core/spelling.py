"""A hint for a name that was nearly right."""

from collections.abc import Iterable
from difflib import get_close_matches


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing."""
    by_lower = {name.lower(): name for name in names}
    close = get_close_matches(typed.lower()[:200], by_lower, n=1, cutoff=0.7)
    return f" Did you mean {by_lower[close[0]]}?" if close else ""
