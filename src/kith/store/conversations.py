"""The list of a person's conversations. What was said in them is in `record`."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from kith.core.audience import Audience, restored
from kith.core.conversation import Conversation
from kith.core.entries import now
from kith.core.errors import NotFound
from kith.store.database import Database
from kith.store.migrations import Schema

UNLISTED_LIFE = timedelta(days=1)
_OFF_RECORD = "off-"

SCHEMA = Schema(
    "conversations",
    [
        """
        CREATE TABLE conversations (
            id TEXT PRIMARY KEY,
            companion INTEGER NOT NULL DEFAULT 1,
            title TEXT NOT NULL,
            audience TEXT NOT NULL,
            private INTEGER NOT NULL,
            app TEXT,
            listed INTEGER NOT NULL,
            updated TEXT NOT NULL
        );
        CREATE INDEX conversations_recent ON conversations (updated) WHERE listed;
        """
    ],
)


@dataclass(frozen=True, slots=True)
class Brief:
    """What a conversation's project gives each of its turns."""

    instructions: str = ""
    workspace: str | None = None
    coding: bool = False


@dataclass(slots=True)
class Thread:
    """A conversation as a turn needs it. Its audience is fixed when it begins."""

    audience: Audience
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    title: str = ""
    app: str | None = None  # the name of the API key that began it
    listed: bool = True  # false for a one-off API call, whose client keeps the history
    brief: Brief = field(default_factory=Brief)

    @staticmethod
    def off_the_record(audience: Audience) -> "Thread":
        return Thread(audience, _OFF_RECORD + secrets.token_hex(8))

    @property
    def off_record(self) -> bool:
        return self.id.startswith(_OFF_RECORD)


def kept_in(conversation: str) -> str:
    """The database that holds it. `memory` has the same tables as the file, and no file."""
    return "memory" if conversation.startswith(_OFF_RECORD) else "main"


def stamp(time: datetime) -> str:
    """A time in a form that sorts as text."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


class Conversations:
    def __init__(self, db: Database) -> None:
        self._db = db

    def insert(self, db: sqlite3.Connection, thread: Thread) -> None:
        """Part of the transaction that stores a message, so no conversation is ever empty."""
        tools = thread.audience.tools
        audience = json.dumps([thread.audience.kind, None if tools is None else sorted(tools)])
        private = thread.audience.private
        db.execute(
            f"""
            INSERT INTO {kept_in(thread.id)}.conversations
                (id, title, audience, private, app, listed, updated)
            VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET updated = excluded.updated
            """,
            (thread.id, thread.title, audience, private, thread.app, thread.listed, stamp(now())),
        )

    async def thread(self, conversation: str) -> Thread:
        row = await self._row(conversation)
        audience = restored(*json.loads(row["audience"]))
        return Thread(
            audience.in_private() if row["private"] else audience,
            row["id"],
            row["title"],
            row["app"],
            bool(row["listed"]),
        )

    async def get(self, conversation: str) -> Conversation:
        return Conversation.model_validate(dict(await self._row(conversation)))

    async def recent(self, limit: int, before: datetime | None = None) -> list[Conversation]:
        rows = await self._db.rows(
            """
            SELECT * FROM all_conversations
            WHERE listed AND updated < ? ORDER BY updated DESC LIMIT ?
            """,
            stamp(before) if before else "9999",
            limit,
        )
        return [Conversation.model_validate(dict(row)) for row in rows]

    async def some(self, conversations: Sequence[str]) -> dict[str, Conversation]:
        rows = await self._db.rows(
            "SELECT * FROM all_conversations WHERE id IN (SELECT value FROM json_each(?))",
            json.dumps(conversations),
        )
        return {row["id"]: Conversation.model_validate(dict(row)) for row in rows}

    async def rename(self, conversation: str, title: str) -> None:
        await self._set(conversation, "title", title)

    async def delete_unlisted(self, before: datetime) -> datetime | None:
        """Gives the time of the oldest that is left."""
        await self._db.change(
            "DELETE FROM conversations WHERE NOT listed AND updated < ?", stamp(before)
        )
        [(oldest,)] = await self._db.rows("SELECT min(updated) FROM conversations WHERE NOT listed")
        return datetime.fromisoformat(oldest) if oldest else None

    async def _set(self, conversation: str, column: str, value: str) -> None:
        sql = f"UPDATE {kept_in(conversation)}.conversations SET {column} = ? WHERE id = ?"
        await self._db.change(sql, value, conversation)

    async def _row(self, conversation: str) -> sqlite3.Row:
        rows = await self._db.rows("SELECT * FROM all_conversations WHERE id = ?", conversation)
        if not rows:
            raise NotFound(f"There is no conversation {conversation!r}. It may have been deleted.")
        return rows[0]
