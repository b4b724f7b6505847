"""One SQLite file, used from one thread of its own so that the event loop never waits on it."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from kith.core.errors import KithError
from kith.store.migrations import Schema, migrate

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

_STORAGE_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class StorageFailed(KithError):
    code = "storage"
    status = 507


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=path.stem)
        self._connection: sqlite3.Connection | None = None
        self._ready: set[str] = set()

    async def require(self, *schemas: Schema) -> None:
        """Bring these tables up to date. Only the first call for a schema costs anything."""
        if wanted := [schema for schema in schemas if schema.name not in self._ready]:
            await self.run(lambda db: migrate(db, self.path, wanted))
            self._ready.update(schema.name for schema in wanted)

    def run(self, work: Work[T]) -> "asyncio.Future[T]":
        """Queue `work` now. It runs in order, and to its end even if the caller is cancelled."""
        loop = asyncio.get_running_loop()
        return asyncio.shield(loop.run_in_executor(self._thread, self._run, work))

    def write(self, work: Work[T], *, synced: bool = True) -> "asyncio.Future[T]":
        """One transaction. Unsynced, it survives a crash of Kith but perhaps not a power cut."""

        def transaction(db: sqlite3.Connection) -> T:
            db.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            db.execute("BEGIN IMMEDIATE")
            with db:
                return work(db)

        return self.run(transaction)

    async def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return await self.run(lambda db: db.execute(sql, values).fetchall())

    async def change(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """One synced statement. Gives the rows of its RETURNING clause."""
        return await self.write(lambda db: db.execute(sql, values).fetchall())

    async def close(self) -> None:
        if self._connection:
            await self.run(sqlite3.Connection.close)
        self._thread.shutdown()

    def _run(self, work: Work[T]) -> T:
        try:
            self._connection = self._connection or _connect(self.path)
            return work(self._connection)
        except sqlite3.DatabaseError as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(_STORAGE_FAULTS):
                fix = "Check that the disk has room and can be written to."
            elif name.startswith(_DAMAGE):
                fix = "Put back a copy of it, or move it away to start afresh."
            else:
                raise
            raise StorageFailed(f"Kith cannot use {self.path}: {error}. {fix}") from error


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path, isolation_level=None)
    db.row_factory = sqlite3.Row
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
    return db
