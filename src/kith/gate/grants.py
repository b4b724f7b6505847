"""The answers of "always" that a person has given."""

import sqlite3
from datetime import datetime

from kith.core.consent import Grant
from kith.core.entries import now
from kith.core.errors import NotFound
from kith.store.database import Database
from kith.store.migrations import Schema

SCHEMA = Schema(
    "grants",
    ["CREATE TABLE grants (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL)"],
)


class SavedGrant(Grant):
    id: int
    created: datetime


class Grants:
    """Held in memory too, since every call is checked against them."""

    def __init__(self, db: Database, saved: list[SavedGrant]) -> None:
        self._db = db
        self.all = saved

    @staticmethod
    async def open(db: Database) -> "Grants":
        return Grants(db, await db.run(_read))

    async def add(self, grant: Grant) -> None:
        """A second yes to the same scope adds its sources to the first."""

        def store(db: sqlite3.Connection) -> list[SavedGrant]:
            same = [g for g in _read(db) if (g.scope, g.subject) == (grant.scope, grant.subject)]
            sources = sorted({source for each in (grant, *same) for source in each.sources})
            saved = SavedGrant(**{**dict(grant), "sources": sources}, id=0, created=now())
            row = (same[0].id if same else None, saved.model_dump_json())
            db.execute("REPLACE INTO grants VALUES (?, ?)", row)
            return _read(db)

        self.all = await self._db.write(store)

    async def remove(self, grant: int) -> None:
        if not await self._db.change("DELETE FROM grants WHERE id = ? RETURNING id", grant):
            raise NotFound(f"There is no rule {grant}. List them with: kith rules list")
        self.all = [saved for saved in self.all if saved.id != grant]


def _read(db: sqlite3.Connection) -> list[SavedGrant]:
    rows = db.execute("SELECT json_set(body, '$.id', id) FROM grants ORDER BY id")
    return [SavedGrant.model_validate_json(body) for (body,) in rows]
