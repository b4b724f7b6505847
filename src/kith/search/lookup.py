"""Search over a few fixed texts, such as tool groups. They are the same for everyone."""

import math
import sqlite3
import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kith.search.words import TOKENIZER, spaced, terms

HEADING_WEIGHT = 3
STAND_IN_WEIGHT = 0.8


class Scored(NamedTuple):
    bm25: float
    coverage: float  # the share of what was wanted that it holds, where rare words count more
    words: int


class Lookup:
    """Held in memory and small, so a query is quick enough for the event loop."""

    def __init__(self, texts: Mapping[str, str], headings: Mapping[str, str] | None = None) -> None:
        self._size = len(texts)
        self._lock = threading.Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute(
            "CREATE VIRTUAL TABLE words USING fts5 "
            f'(name UNINDEXED, heading, text, tokenize="{TOKENIZER}")'
        )
        heads = headings or {}
        self._db.executemany(
            "INSERT INTO words VALUES (?, ?, ?)",
            [(name, spaced(heads.get(name, "")), spaced(text)) for name, text in texts.items()],
        )

    def best(self, typed: str, limit: int) -> list[str]:
        return list(self._matching(" OR ".join(terms(typed, most=200)), limit))

    def holding(self, wanted: Sequence[str], limit: int, *, unfinished: bool = False) -> list[str]:
        """The texts with a word from each of `wanted`. If `unfinished`, the last may go on."""
        choices = [words for words in map(terms, wanted) if words]
        if choices and unfinished:
            choices[-1] = [f"{word}*" for word in choices[-1]]
        query = " AND ".join(f"({' OR '.join(words)})" for words in choices)
        return list(self._matching(query, limit))

    def scored(self, wanted: Sequence[str]) -> dict[str, Scored]:
        """The texts with any of `wanted`, each of which is a word and then its stand-ins."""
        found: dict[str, Scored] = {}
        whole = 0.0
        for words in wanted:
            best: dict[str, float] = {}
            for at, word in enumerate(terms(words)):
                weight = STAND_IN_WEIGHT if at else 1
                for name, bm25 in self._matching(word, self._size).items():
                    best[name] = max(best.get(name, 0), bm25 * weight)
            rarity = math.log((self._size + 2) / (len(best) + 1))
            whole += rarity
            for name, bm25 in best.items():
                score, held, count = found.get(name, (0, 0, 0))
                found[name] = Scored(score + bm25, held + rarity, count + 1)
        return {name: s._replace(coverage=s.coverage / whole) for name, s in found.items()}

    def _matching(self, query: str, limit: int) -> dict[str, float]:
        if not query:
            return {}
        with self._lock:
            rows = self._db.execute(
                """
                SELECT name, -bm25(words, 0, ?, 1) AS score FROM words
                WHERE words MATCH ? ORDER BY score DESC LIMIT ?
                """,
                (HEADING_WEIGHT, query, limit),
            )
            return dict(rows)
