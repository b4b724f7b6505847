"""The durable queue for background work. A job runs at least once, so it must bear repeating."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from kith.store.database import Database
from kith.store.migrations import Schema

TRIES = 5
FIRST_RETRY_SECONDS = 30
LONGEST_SLEEP = 60  # timers stand still while a computer sleeps, so a long one would fire late

SCHEMA = Schema(
    "queue",
    [
        """
        CREATE TABLE work (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            job TEXT NOT NULL,
            subject TEXT NOT NULL,
            due REAL,  -- NULL once every try has failed
            tries INTEGER NOT NULL DEFAULT 0,
            error TEXT,
            UNIQUE (job, subject)
        );
        CREATE INDEX work_by_due ON work (due);
        """
    ],
)

Runner = Callable[[str, str], Awaitable[None]]  # (job, subject)


class Queue:
    """Different jobs run side by side; work for the same job runs one piece at a time."""

    def __init__(self, db: Database, now: Callable[[], float] = time.time) -> None:
        self._db = db
        self._now = now
        self._changed = asyncio.Event()
        self._busy: set[str] = set()

    async def add(self, job: str, subject: str = "", *, after_seconds: float = 0) -> None:
        """`job` is "feature.function". Adding the same work again replaces what was waiting."""
        await self._db.change(
            "REPLACE INTO work (job, subject, due) VALUES (?, ?, ?)",
            job,
            subject,
            self._now() + after_seconds,
        )
        self._changed.set()

    async def ensure(self, job: str, *, after_seconds: float) -> None:
        """Add a job that recurs by itself, unless it is waiting already."""
        sql = "INSERT OR IGNORE INTO work (job, subject, due) VALUES (?, '', ?)"
        due = self._now() + after_seconds
        if await self._db.write(lambda db: db.execute(sql, (job, due)).rowcount, synced=False):
            self._changed.set()

    async def drop(self, job: str) -> None:
        await self._db.change("DELETE FROM work WHERE job = ?", job)

    async def work(self, run: Runner) -> None:
        """Run what is due, for ever. With nothing waiting, it sleeps until something is added."""
        while True:
            try:
                await self._work(run)
            except Exception:  # the disk may be full for now; the work is still stored
                logging.getLogger(__name__).exception("The queue failed, and will start again")
                await asyncio.sleep(FIRST_RETRY_SECONDS)

    async def _work(self, run: Runner) -> None:
        self._busy.clear()
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._changed.clear()
                row = await self._next()
                if row and row["due"] <= self._now():
                    self._busy.add(row["job"])
                    tasks.create_task(self._attempt(row, run))
                    continue
                wait = min(row["due"] - self._now(), LONGEST_SLEEP) if row else None
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await self._changed.wait()

    async def _next(self) -> sqlite3.Row | None:
        busy = list(self._busy)
        rows = await self._db.rows(
            f"""
            SELECT * FROM work WHERE due NOT NULL AND job NOT IN ({",".join("?" * len(busy))})
            ORDER BY due LIMIT 1
            """,
            *busy,
        )
        return rows[0] if rows else None

    async def _attempt(self, row: sqlite3.Row, run: Runner) -> None:
        try:
            await run(row["job"], row["subject"])
        except Exception as error:
            logging.getLogger(__name__).exception("The job %s failed", row["job"])
            tries = row["tries"] + 1
            due = self._now() + FIRST_RETRY_SECONDS * 4 ** (tries - 1) if tries < TRIES else None
            await self._db.change(
                "UPDATE work SET tries = ?, due = ?, error = ? WHERE id = ?",
                *(tries, due, str(error), row["id"]),
            )
        else:
            await self._db.change("DELETE FROM work WHERE id = ?", row["id"])
        self._busy.discard(row["job"])
        self._changed.set()
