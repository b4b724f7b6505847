"""The list of a person's conversations. What was said in them is in `record`."""

import secrets
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import TypeAdapter

from kith.core.audience import Audience
from kith.core.entries import Conversation, now
from kith.core.errors import NotFound
from kith.store.database import Database


@dataclass(slots=True)
class Thread:
    """A conversation as a turn needs it. Its audience is fixed when it begins."""

    id: str
    title: str
    audience: Audience
    key: int | None = None  # the API key that began it
    app: str | None = None  # that key's name
    name: str | None = None  # what that key calls it
    listed: bool = True  # false for a one-off API call, whose client keeps the history
    window_size: int = 0  # the size of the last model window that this conversation outgrew
    window_start: int = 0  # the first entry that still fits a window of that size

    @staticmethod
    def new_id() -> str:
        return secrets.token_hex(8)


def stamp(time: datetime) -> str:
    """A time in a form that sorts as text."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


class Conversations:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._audience = TypeAdapter(Audience)

    def insert(self, db: sqlite3.Connection, thread: Thread) -> None:
        """Part of the transaction that stores a message, so no conversation is ever empty."""
        audience = self._audience.dump_json(thread.audience).decode()
        db.execute(
            """
            INSERT INTO conversations (id, title, audience, key, app, name, listed, updated)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET updated = excluded.updated
            """,
            (
                *(thread.id, thread.title, audience, thread.key, thread.app, thread.name),
                *(thread.listed, stamp(now())),
            ),
        )

    async def thread(self, conversation: str) -> Thread:
        return self._thread(await self._row(conversation))

    async def named(self, key: int, name: str) -> Thread | None:
        rows = await self._db.rows(
            "SELECT * FROM conversations WHERE key = ? AND name = ?", key, name
        )
        return self._thread(rows[0]) if rows else None

    async def get(self, conversation: str) -> Conversation:
        return Conversation.model_validate(dict(await self._row(conversation)))

    async def recent(self, limit: int, before: datetime | None = None) -> list[Conversation]:
        rows = await self._db.rows(
            """
            SELECT id, title, updated, app FROM conversations
            WHERE listed AND updated < ? ORDER BY updated DESC LIMIT ?
            """,
            stamp(before) if before else "9999",
            limit,
        )
        return [Conversation.model_validate(dict(row)) for row in rows]

    async def rename(self, conversation: str, title: str) -> None:
        await self._db.change(
            "UPDATE conversations SET title = ? WHERE id = ?", title, conversation
        )

    async def move_window(self, thread: Thread, window: int, start: int) -> None:
        thread.window_size, thread.window_start = window, start
        await self._db.change(
            "UPDATE conversations SET window_size = ?, window_start = ? WHERE id = ?",
            window,
            start,
            thread.id,
        )

    async def delete(self, conversation: str) -> None:
        """Its entries, and every row that points at one of them, go with it."""
        await self._db.change("DELETE FROM conversations WHERE id = ?", conversation)

    async def _row(self, conversation: str) -> sqlite3.Row:
        rows = await self._db.rows("SELECT * FROM conversations WHERE id = ?", conversation)
        if not rows:
            raise NotFound(f"There is no conversation {conversation!r}. It may have been deleted.")
        return rows[0]

    def _thread(self, row: sqlite3.Row) -> Thread:
        return Thread(
            row["id"],
            row["title"],
            self._audience.validate_json(row["audience"]),
            row["key"],
            row["app"],
            row["name"],
            bool(row["listed"]),
            row["window_size"],
            row["window_start"],
        )
