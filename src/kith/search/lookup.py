"""Search over a few fixed texts, such as tool groups. They are the same for everyone."""

import sqlite3
from collections.abc import Mapping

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
        rows = self._db.execute(
            "SELECT name FROM words WHERE words MATCH ? ORDER BY rank LIMIT ?",
            (" OR ".join(words), limit),
        )
        return [name for (name,) in rows]
