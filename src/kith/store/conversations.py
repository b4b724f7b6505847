"""The list of a person's conversations. What was said in them is in `record`."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from pydantic import TypeAdapter

from kith.core.audience import Audience
from kith.core.entries import Conversation, now
from kith.core.errors import NotFound
from kith.store.database import Database


@dataclass(slots=True)
class Thread:
    """A conversation as a turn needs it. Its audience is fixed when it begins."""

    audience: Audience
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    title: str = ""
    app: str | None = None  # the name of the API key that began it
    listed: bool = True  # false for a one-off API call, whose client keeps the history
    window_size: int = 0  # the last model window that this conversation outgrew
    window_start: int = 0  # the first entry that still fits a window of that size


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
            INSERT INTO conversations (id, title, audience, app, listed, updated)
            VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET updated = excluded.updated
            """,
            (thread.id, thread.title, audience, thread.app, thread.listed, stamp(now())),
        )

    async def thread(self, conversation: str) -> Thread:
        row = await self._row(conversation)
        return Thread(
            self._audience.validate_json(row["audience"]),
            row["id"],
            row["title"],
            row["app"],
            bool(row["listed"]),
            row["window_size"],
            row["window_start"],
        )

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

    async def titles(self, conversations: Sequence[str]) -> dict[str, str]:
        rows = await self._db.rows(
            "SELECT id, title FROM conversations WHERE id IN (SELECT value FROM json_each(?))",
            json.dumps(conversations),
        )
        return {row["id"]: row["title"] for row in rows}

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
