"""The list of a person's conversations. What was said in them is in `record`."""

import json
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Literal

from kith.core.audience import Audience, restored
from kith.core.conversation import Conversation, Project
from kith.core.entries import now
from kith.core.errors import NotFound
from kith.store.database import Database
from kith.store.migrations import Schema

UNLISTED_LIFE = timedelta(days=1)
_OFF_RECORD = "off-"
_WITH_PROJECT = """
    SELECT c.*, p.name AS project_name, coalesce(p.coding, 0) AS coding, p.instructions, p.workspace
    FROM ({}) c LEFT JOIN projects p ON p.id = c.project ORDER BY c.updated DESC, c.id DESC
"""

# A poor title becomes due once there are words to write a better one from.
Titling = Literal["poor", "due", "settled"]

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
            updated TEXT NOT NULL,
            spoken INTEGER NOT NULL,  -- 0 while it holds only slash commands, and is in no list
            titling TEXT NOT NULL DEFAULT 'settled',
            project TEXT,  -- no foreign key, as the copy of this table in memory cannot have one
            pinned INTEGER NOT NULL DEFAULT 0,
            archived INTEGER NOT NULL DEFAULT 0,
            tags TEXT NOT NULL DEFAULT '[]'
        );
        CREATE INDEX conversations_recent ON conversations (archived, updated, id) WHERE listed;
        CREATE INDEX conversations_pinned ON conversations (archived, updated, id)
            WHERE listed AND pinned = 1;
        CREATE INDEX conversations_in_project ON conversations (project, archived, updated, id)
            WHERE project NOT NULL;
        CREATE INDEX conversations_to_title ON conversations (updated) WHERE titling = 'due';
        CREATE TABLE projects (
            id TEXT PRIMARY KEY,
            companion INTEGER NOT NULL DEFAULT 1,
            name TEXT NOT NULL,
            folded TEXT NOT NULL UNIQUE,  -- the name, as it is looked up
            instructions TEXT NOT NULL,
            workspace TEXT,
            coding INTEGER NOT NULL
        );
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
    project: str | None = None
    titling: Titling = "settled"

    @staticmethod
    def off_the_record(audience: Audience) -> "Thread":
        return Thread(audience, _OFF_RECORD + secrets.token_hex(8))

    @property
    def off_record(self) -> bool:
        return self.id.startswith(_OFF_RECORD)

    def begin_in(self, project: Project) -> None:
        self.project = project.id
        self.brief = Brief(project.instructions, project.workspace, project.coding)


@dataclass(frozen=True, slots=True)
class Filter:
    """Which conversations a list holds. None stands for any."""

    archived: bool = False
    pinned: bool | None = None
    project: str | None = None
    tag: str | None = None


def kept_in(conversation: str) -> str:
    """The database that holds it. `memory` has the same tables as the file, and no file."""
    return "memory" if conversation.startswith(_OFF_RECORD) else "main"


def stamp(time: datetime) -> str:
    """A time in a form that sorts as text."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


class Conversations:
    def __init__(self, db: Database) -> None:
        self._db = db

    def insert(self, db: sqlite3.Connection, thread: Thread, *, spoken: bool) -> None:
        """Part of the transaction that stores a message, so no conversation is ever empty."""
        tools = thread.audience.tools
        audience = json.dumps([thread.audience.kind, None if tools is None else sorted(tools)])
        private = thread.audience.private
        db.execute(
            f"""
            INSERT INTO {kept_in(thread.id)}.conversations
                (id, title, audience, private, app, listed, updated, spoken, titling, project)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT id FROM projects WHERE id = ?))
            ON CONFLICT (id) DO UPDATE SET
                updated = excluded.updated,
                archived = 0,
                title = iif(spoken, title, excluded.title),
                spoken = spoken OR excluded.spoken,
                titling = iif(titling = 'poor', excluded.titling, titling)
            """,
            (
                *(thread.id, thread.title, audience, private, thread.app, thread.listed),
                *(stamp(now()), spoken, thread.titling, thread.project),
            ),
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
            Brief(row["instructions"] or "", row["workspace"], bool(row["coding"])),
            row["project"],
            row["titling"],
        )

    async def get(self, conversation: str) -> Conversation:
        return _conversation(await self._row(conversation))

    async def recent(
        self, only: Filter, limit: int, before: datetime | None = None, before_id: str = ""
    ) -> list[Conversation]:
        """`before_id` carries on among those that have the very same time."""
        tests: dict[str, tuple[object, ...]] = {
            "(updated, id) < (?, ?)": (stamp(before) if before else "9999", before_id),
            "archived = ?": (only.archived,),
            "project = ?": (only.project,),
            "EXISTS (SELECT 1 FROM json_each(tags) WHERE value = ?)": (only.tag,),
        }
        tests = {test: values for test, values in tests.items() if values[0] is not None}
        if only.pinned is not None:
            tests[f"pinned = {only.pinned:d}"] = ()  # spelled out, or its index would not be used
        rows = await self._select(
            f"listed AND spoken AND {' AND '.join(tests)} ORDER BY updated DESC, id DESC LIMIT ?",
            *(value for values in tests.values() for value in values),
            limit,
        )
        return [_conversation(row) for row in rows]

    async def some(self, conversations: Sequence[str]) -> dict[str, Conversation]:
        where = "id IN (SELECT value FROM json_each(?))"
        rows = await self._select(where, json.dumps(conversations))
        return {row["id"]: _conversation(row) for row in rows}

    async def tags(self) -> list[str]:
        """Those in use, the commonest first."""
        rows = await self._db.rows(
            """
            SELECT value FROM (
                SELECT tags, count(*) AS uses FROM all_conversations
                WHERE tags != '[]' GROUP BY tags
            ), json_each(tags)
            GROUP BY value ORDER BY sum(uses) DESC, value
            """
        )
        return [tag for (tag,) in rows]

    async def change(self, conversation: str, columns: Mapping[str, object]) -> None:
        """A title that is set here is the person's, so no model replaces it."""
        columns = {**columns, "titling": "settled"} if "title" in columns else columns
        await self._db.change(
            f"""
            UPDATE {kept_in(conversation)}.conversations
            SET spoken = 1, {", ".join(f"{column} = ?" for column in columns)} WHERE id = ?
            """,
            *(json.dumps(v) if isinstance(v, list) else v for v in columns.values()),
            conversation,
        )

    async def next_to_title(self) -> str | None:
        rows = await self._db.rows(
            "SELECT id FROM main.conversations WHERE titling = 'due' ORDER BY updated DESC LIMIT 1"
        )
        return rows[0]["id"] if rows else None

    async def settle_title(self, conversation: str, better: str | None) -> None:
        """It does nothing if the person has given a title meanwhile."""
        await self._db.change(
            """
            UPDATE main.conversations SET title = coalesce(?, title), titling = 'settled'
            WHERE id = ? AND titling = 'due'
            """,
            better,
            conversation,
        )

    async def delete_unlisted(self, before: datetime) -> datetime | None:
        """Gives the time of the oldest that is left."""
        await self._db.change(
            "DELETE FROM conversations WHERE NOT listed AND updated < ?", stamp(before)
        )
        [(oldest,)] = await self._db.rows("SELECT min(updated) FROM conversations WHERE NOT listed")
        return datetime.fromisoformat(oldest) if oldest else None

    async def _select(self, where: str, *values: object) -> list[sqlite3.Row]:
        chosen = f"SELECT * FROM all_conversations WHERE {where}"
        return await self._db.rows(_WITH_PROJECT.format(chosen), *values)

    async def _row(self, conversation: str) -> sqlite3.Row:
        if not (rows := await self._select("id = ?", conversation)):
            raise NotFound(f"There is no conversation {conversation!r}. It may have been deleted.")
        return rows[0]


def _conversation(row: sqlite3.Row) -> Conversation:
    own = row["listed"] and json.loads(row["audience"])[0] != "app"
    return Conversation.model_validate({**row, "own": own, "tags": json.loads(row["tags"])})
