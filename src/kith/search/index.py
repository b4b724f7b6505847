"""A person's index. Each row has a kind, an audience and a source, and dies with its source."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from kith.core.audience import PRIVATE, Audience
from kith.core.entries import Entry, Message, Reply
from kith.search.words import TOKENIZER, spaced, terms, unspaced
from kith.store.conversations import Thread
from kith.store.database import Database
from kith.store.migrations import Schema

SHORTEST_PREFIX = 3  # a shorter one matches most of a large index

SCHEMA = Schema(
    "search",
    [
        f"""
        CREATE TABLE passages (
            id INTEGER PRIMARY KEY,
            kind TEXT NOT NULL,
            audience TEXT NOT NULL,
            source INTEGER NOT NULL,
            text TEXT NOT NULL
        );
        CREATE INDEX passages_by_source ON passages (kind, source);
        CREATE VIRTUAL TABLE words USING fts5 (
            text, content = passages, content_rowid = id, tokenize = "{TOKENIZER}"
        );
        CREATE TRIGGER passage_added AFTER INSERT ON passages BEGIN
            INSERT INTO words (rowid, text) VALUES (new.id, new.text);
        END;
        CREATE TRIGGER passage_deleted AFTER DELETE ON passages BEGIN
            INSERT INTO words (words, rowid, text) VALUES ('delete', old.id, old.text);
        END;
        CREATE TRIGGER entry_deleted AFTER DELETE ON entries BEGIN
            DELETE FROM passages WHERE kind = 'message' AND source = old.id;
        END;
        """
    ],
)


@dataclass(frozen=True, slots=True)
class Passage:
    """`source` is the id of the row, in the table for its `kind`, that the text came from."""

    kind: str
    audience: str
    source: int
    text: str


def add(db: sqlite3.Connection, passage: Passage) -> None:
    """Call this in the transaction that stores the source, so that the two always agree."""
    db.execute(
        "INSERT INTO passages (kind, audience, source, text) VALUES (?, ?, ?, ?)",
        (passage.kind, passage.audience, passage.source, spaced(passage.text)),
    )


def add_entry(db: sqlite3.Connection, thread: Thread, entry: Entry) -> None:
    is_new_talk = thread.listed and not (entry.copy_of or entry.aside)
    if is_new_talk and isinstance(entry, Message | Reply) and entry.text:
        db.execute("DELETE FROM passages WHERE kind = 'message' AND source = ?", (entry.id,))
        audience = PRIVATE if thread.audience.private else thread.audience.kind
        add(db, Passage("message", audience, entry.id, entry.text))


class Index:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def search(
        self, typed: str, audience: Audience, kinds: Sequence[str], limit: int
    ) -> list[Passage]:
        """Best first: passages with every word (the last may be half typed), or else with any."""
        if not (words := terms(typed)):
            return []
        *whole, last = words
        if len(last.strip('"')) >= SHORTEST_PREFIX:
            last = f"({last} OR {last}*)"
        every = " AND ".join([*whole, last])
        found = await self._match(every, audience, kinds, limit)
        if not found and len(words) > 1:
            return await self._match(" OR ".join(words), audience, kinds, limit)
        return found

    async def erase_deleted(self) -> None:
        """Deleted words linger in old index segments and in the write-ahead log until this runs."""
        await self._db.change("INSERT INTO words (words) VALUES ('optimize')")
        await self._db.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _match(
        self, query: str, audience: Audience, kinds: Sequence[str], limit: int
    ) -> list[Passage]:
        rows = await self._db.rows(
            """
            SELECT kind, audience, source, passages.text
            FROM words CROSS JOIN passages ON passages.id = words.rowid
            WHERE words MATCH ?
              AND audience IN (SELECT value FROM json_each(?))
              AND kind IN (SELECT value FROM json_each(?))
            ORDER BY rank LIMIT ?
            """,
            query,
            json.dumps(audience.knows),
            json.dumps(kinds),
            limit,
        )
        return [Passage(kind, who, source, unspaced(text)) for kind, who, source, text in rows]
