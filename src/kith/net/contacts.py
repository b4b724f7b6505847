"""The list of hosts that Kith has contacted, and of those that it was kept from."""

import asyncio
import logging
from contextvars import ContextVar
from datetime import datetime

from pydantic import Field

from kith.core.entries import now
from kith.core.errors import KithError
from kith.core.shape import Shape
from kith.store.conversations import stamp
from kith.store.database import Database
from kith.store.migrations import Schema

GATHER_SECONDS = 2  # a write for each request would slow every reply

SCHEMA = Schema(
    "contacts",
    [
        """
        CREATE TABLE contacts (
            host TEXT NOT NULL,
            purpose TEXT NOT NULL,
            blocked INTEGER NOT NULL,
            first TEXT NOT NULL,
            last TEXT NOT NULL,
            times INTEGER NOT NULL,
            PRIMARY KEY (host, purpose, blocked)
        )
        """
    ],
)

# An off-the-record conversation: set in its turn's task, and so in whatever that task starts.
OFF_RECORD = ContextVar("off_record", default="")


class Contact(Shape):
    host: str
    purpose: str
    blocked: bool
    first: datetime
    last: datetime
    times: int
    off_record: bool = Field(default=False, description="Then it is listed only while that lasts.")


class Contacts:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._gathered: list[tuple[str, str, bool, str]] = []
        self._off_record: dict[tuple[str, str, str, bool], Contact] = {}
        self._storing: asyncio.Task[None] | None = None

    def note(self, host: str, purpose: str, blocked: bool) -> None:
        time = now()
        if conversation := OFF_RECORD.get():
            new = Contact(
                host=host, purpose=purpose, blocked=blocked, first=time, last=time, times=0
            )
            contact = self._off_record.setdefault((conversation, host, purpose, blocked), new)
            contact.last, contact.times, contact.off_record = time, contact.times + 1, True
        else:
            self._gathered.append((host, purpose, blocked, stamp(time)))
            self._storing = self._storing or asyncio.create_task(self._store_soon())

    async def recent(self, limit: int) -> list[Contact]:
        await self._store()
        rows = await self._db.rows("SELECT * FROM contacts ORDER BY last DESC LIMIT ?", limit)
        found = [*(Contact.model_validate(dict(row)) for row in rows), *self._off_record.values()]
        return sorted(found, key=lambda contact: contact.last, reverse=True)[:limit]

    def forget(self, conversation: str) -> None:
        self._off_record = {k: v for k, v in self._off_record.items() if k[0] != conversation}

    async def clear(self) -> None:
        self._gathered, self._off_record = [], {}
        await self._db.change("DELETE FROM contacts")
        await self._db.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        if self._storing:
            self._storing.cancel()
        await self._try_to_store()

    async def _store_soon(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        self._storing = None
        await self._try_to_store()

    async def _try_to_store(self) -> None:
        try:
            await self._store()
        except KithError:
            logging.getLogger(__name__).exception("The list of hosts could not be stored")

    async def _store(self) -> None:
        gathered, self._gathered = self._gathered, []
        sql = """
            INSERT INTO contacts VALUES (?1, ?2, ?3, ?4, ?4, 1)
            ON CONFLICT DO UPDATE SET last = excluded.last, times = times + 1
        """
        if gathered:
            await self._db.write(lambda db: db.executemany(sql, gathered), synced=False)
