"""The copy of a picture that a step read. It goes when the step's conversation does."""

import sqlite3
from collections.abc import Iterable

from kith.store.conversations import kept_in
from kith.store.database import Database
from kith.store.migrations import Schema

_COLUMNS = "(step INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE, jpeg BLOB NOT NULL)"
SCHEMA = Schema("pictures", [f"CREATE TABLE pictures {_COLUMNS}"])


async def keep(db: Database, conversation: str, step: int, jpeg: bytes) -> None:
    await _require(db)
    await db.change(f"REPLACE INTO {kept_in(conversation)}.pictures VALUES (?, ?)", step, jpeg)


async def kept(db: Database, steps: Iterable[int]) -> dict[int, bytes]:
    await _require(db)
    sql = """
        SELECT step, jpeg FROM main.pictures WHERE step = ?1
        UNION ALL SELECT step, jpeg FROM memory.pictures WHERE step = ?1
    """

    def read(connection: sqlite3.Connection) -> dict[int, bytes]:
        return dict(row for step in steps for row in connection.execute(sql, [step]))

    return await db.run(read)


async def _require(db: Database) -> None:
    await db.require(SCHEMA)
    await db.rows(f"CREATE TABLE IF NOT EXISTS memory.pictures {_COLUMNS}")
