"""Search over a few fixed texts, such as tool groups. They are the same for everyone."""

import sqlite3
from collections.abc import Mapping, Sequence

from kith.search.words import TOKENIZER, spaced, terms


class Lookup:
    """Held in memory and small, so a query is quick enough for the event loop."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute(
            f'CREATE VIRTUAL TABLE words USING fts5 (name UNINDEXED, text, tokenize="{TOKENIZER}")'
        )
        self._db.executemany(
            "INSERT INTO words VALUES (?, ?)",
            [(name, spaced(text)) for name, text in texts.items()],
        )

    def best(self, typed: str, limit: int) -> list[str]:
        if not (words := terms(typed, most=200)):
            return []
        return self._matching(" OR ".join(words), limit)

    def holding(self, wanted: Sequence[str], limit: int, *, unfinished: bool = False) -> list[str]:
        """The texts with a word from each of `wanted`. If `unfinished`, the last may go on."""
        if not (choices := [words for words in map(terms, wanted) if words]):
            return []
        if unfinished:
            choices[-1] = [f"{word}*" for word in choices[-1]]
        return self._matching(" AND ".join(f"({' OR '.join(words)})" for words in choices), limit)

    def _matching(self, query: str, limit: int) -> list[str]:
        rows = self._db.execute(
            "SELECT name FROM words WHERE words MATCH ? ORDER BY rank LIMIT ?", (query, limit)
        )
        return [name for (name,) in rows]
