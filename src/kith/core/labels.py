"""Where text came from. Labels follow text into whatever is made from it."""

from collections.abc import Iterable
from dataclasses import dataclass

WORKSPACE = "the workspace"
SEARCH = "a web search"  # anyone may have written it, so no lasting yes covers it


@dataclass(frozen=True, slots=True)
class Labels:
    """`sources` names each origin of outside text, in words that a card can show."""

    sources: tuple[str, ...] = ()
    private: bool = False


CLEAN = Labels()


def combined(labels: Iterable[Labels]) -> Labels:
    distinct = set(labels)
    sources = {source for each in distinct for source in each.sources}
    return Labels(tuple(sorted(sources)), any(each.private for each in distinct))
