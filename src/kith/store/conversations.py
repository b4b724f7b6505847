"""The list of a person's conversations. What was said in them is in `record`."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from datetime import UTC, datetime, timedelta

from kith.core.audience import Audience, restored
from kith.core.entries import Conversation, now
from kith.core.errors import NotFound
from kith.store.database import Database

UNLISTED_LIFE = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Reach:
    """How far back a window of this size reaches. It moves rarely, to keep the prompt's prefix."""

    window: int = 0
    start: int = 0  # earlier turns are left out
    whole_from: int = 0  # earlier turns have their tool results cut short

    def holds(self, turn: int) -> bool:
        return not self.start or turn >= self.start


@dataclass(slots=True)
class Thread:
    """A conversation as a turn needs it. Its audience is fixed when it begins."""

    audience: Audience
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    title: str = ""
    app: str | None = None  # the name of the API key that began it
    listed: bool = True  # false for a one-off API call, whose client keeps the history
    reach: Reach = field(default_factory=Reach)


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
            restored(*json.loads(row["audience"])),
            row["id"],
            row["title"],
            row["app"],
            bool(row["listed"]),
            Reach(*json.loads(row["reach"])),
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

    async def set_reach(self, thread: Thread, reach: Reach) -> None:
        thread.reach = reach
        await self._db.change(
            "UPDATE conversations SET reach = ? WHERE id = ?", json.dumps(astuple(reach)), thread.id
        )

    async def delete_unlisted(self, before: datetime) -> datetime | None:
        """Gives the time of the oldest that is left."""
        await self._db.change(
            "DELETE FROM conversations WHERE NOT listed AND updated < ?", stamp(before)
        )
        [(oldest,)] = await self._db.rows("SELECT min(updated) FROM conversations WHERE NOT listed")
        return datetime.fromisoformat(oldest) if oldest else None

    async def _row(self, conversation: str) -> sqlite3.Row:
        rows = await self._db.rows("SELECT * FROM conversations WHERE id = ?", conversation)
        if not rows:
            raise NotFound(f"There is no conversation {conversation!r}. It may have been deleted.")
        return rows[0]
