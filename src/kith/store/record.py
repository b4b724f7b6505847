"""The record: every message, reply, step, notice and summary, in no provider's format."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Callable, Sequence

from pydantic import TypeAdapter

from kith.core.entries import Entry, Message, Reply, Step, Summary, is_open, standing_summary
from kith.store import conversations, versions
from kith.store.conversations import Conversations, Thread, kept_in
from kith.store.database import Database
from kith.store.migrations import Schema

DRAFT_SECONDS = 0.1
KEPT_IN_MEMORY = 4  # conversations; reading a long one back is a quarter of the wait for a reply
LAST_ID = 2**53 - 1  # the largest whole number that a browser holds exactly
PAGE = 100
STRETCH = 1000
_SHOWN = "conversation = ? AND hidden_with = 0"

SCHEMA = Schema(
    "record",
    [
        """
        CREATE TABLE entries (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
            kind TEXT NOT NULL,
            open INTEGER NOT NULL,
            hidden_with INTEGER NOT NULL DEFAULT 0,  -- see `versions`
            body TEXT NOT NULL
        );
        CREATE INDEX entries_in_order ON entries (conversation, hidden_with, id);
        CREATE INDEX entries_summaries ON entries (conversation, id) WHERE kind = 'summary';
        CREATE INDEX entries_open ON entries (id) WHERE open;
        CREATE INDEX entries_steps ON entries (id) WHERE kind = 'step';
        """
    ],
)

# Called inside the transaction that stores a finished entry.
Indexer = Callable[[sqlite3.Connection, Thread, Entry], None]


class Record:
    def __init__(self, db: Database, indexer: Indexer, last_id: int) -> None:
        self.conversations = Conversations(db)
        self._db = db
        self._indexer = indexer
        self._last_id = last_id
        self._entries = TypeAdapter(list[Entry])
        self._drafts: dict[int, asyncio.Task[None]] = {}
        self._recent: dict[str, tuple[int, dict[int, Entry]]] = {}  # from which id on, by id

    @staticmethod
    async def open(db: Database, indexer: Indexer) -> "Record":
        await db.require(conversations.SCHEMA, SCHEMA)
        await db.run(_attach_memory)
        used = await db.rows("SELECT seq FROM main.sqlite_sequence WHERE name = 'entries'")
        return Record(db, indexer, used[0]["seq"] if used else 0)

    def new_id(self) -> int:
        """Ids are given out here, so that a reply can stream before its row is written."""
        self._last_id += 1
        return self._last_id

    async def save(
        self, thread: Thread, *entries: Entry, synced: bool = True, instead_of: int = 0
    ) -> None:
        """Add or replace entries, all or none. `instead_of` is the turn that they set aside."""
        for entry in entries:
            if draft := self._drafts.pop(entry.id, None):
                draft.cancel()
        if instead_of:
            self._recent.pop(thread.id, None)
        if recent := self._recent.get(thread.id):
            recent[1].update((entry.id, entry) for entry in entries)
        try:
            await self._write(thread, entries, synced, instead_of)
        except BaseException:
            self._recent.pop(thread.id, None)
            raise

    async def amend(self, thread: Thread, entry: Step | Summary) -> bool:
        """Replace an entry from outside its turn. False if its conversation has been deleted."""
        if (recent := self._recent.get(thread.id)) and entry.id in recent[1]:
            recent[1][entry.id] = entry
        sql = (
            f"UPDATE {kept_in(thread.id)}.entries SET open = ?, body = ? WHERE id = ? RETURNING id"
        )
        return bool(await self._db.change(sql, is_open(entry), entry.model_dump_json(), entry.id))

    async def show(self, conversation: str, entry: int) -> None:
        """Switch to the versions that lead to an entry."""
        self._recent.pop(conversation, None)
        await self._db.write(lambda db: versions.show(db, conversation, entry))

    async def is_shown(self, entry: int) -> bool:
        sql = "SELECT 1 FROM all_entries WHERE id = ? AND hidden_with = 0"
        return bool(await self._db.rows(sql, entry))

    async def delete(self, conversation: str) -> None:
        """Its entries, and every row that points at one of them, go with it."""
        self._recent.pop(conversation, None)
        sql = f"DELETE FROM {kept_in(conversation)}.conversations WHERE id = ?"
        await self._db.change(sql, conversation)

    def keep_draft(self, thread: Thread, reply: Reply) -> None:
        """Store a growing reply now and every tenth of a second, until it is saved."""
        if reply.id not in self._drafts:
            self._drafts[reply.id] = asyncio.create_task(self._follow(thread, reply))

    async def in_reach(self, conversation: str) -> list[Entry]:
        """The entries from where the newest summary ends, or else all."""
        known_from, known = self._recent.get(conversation, (LAST_ID, {}))
        summary = standing_summary(known[entry] for entry in sorted(known))
        if known_from and not summary:
            summary = await self.newest_summary(conversation)
        return await self.since(conversation, summary.upto if summary else 0)

    async def newest_summary(self, conversation: str) -> Summary | None:
        where = f"kind = 'summary' AND {_SHOWN} AND NOT json_extract(body, '$.undone')"
        return standing_summary(await self._read(f"{where} ORDER BY id DESC LIMIT 1", conversation))

    async def newest_answer(self, conversation: str) -> Reply | None:
        """The last reply that a model wrote."""
        where = f"kind = 'reply' AND {_SHOWN} AND json_extract(body, '$.model') NOT NULL"
        found = await self._read(f"{where} ORDER BY id DESC LIMIT 1", conversation)
        return next((reply for reply in found if isinstance(reply, Reply)), None)

    async def since(self, conversation: str, first: int) -> list[Entry]:
        """For the one who holds the conversation: nobody else may add to it meanwhile."""
        known_from, known = self._recent.pop(conversation, (LAST_ID, {}))
        if known_from <= first:
            entries = [known[entry] for entry in sorted(known) if entry >= first]
        else:
            entries = await self.between(conversation, first, LAST_ID)

        self._keep(conversation, (first, {entry.id: entry for entry in entries}))
        return entries

    async def between(
        self, conversation: str, first: int, end: int, limit: int = -1
    ) -> list[Entry]:
        where = f"{_SHOWN} AND id >= ? AND id < ? ORDER BY id LIMIT ?"
        return await self._read(where, conversation, first, end, limit)

    async def turn(self, turn: int) -> list[Entry]:
        """The entries of one turn, whether or not it is the version shown."""
        return self._parsed(await self._db.run(lambda db: versions.bodies_of(db, turn)))

    async def page(
        self, conversation: str, limit: int, before: int = LAST_ID
    ) -> tuple[list[Entry], bool]:
        """The newest entries before an id, oldest first, and whether there are earlier ones."""
        entries = await self._read(
            f"{_SHOWN} AND id < ? ORDER BY id DESC LIMIT ?", conversation, before, limit + 1
        )
        return entries[:limit][::-1], len(entries) > limit

    async def some(self, ids: Sequence[int]) -> list[Entry]:
        return await self._read("id IN (SELECT value FROM json_each(?))", json.dumps(ids))

    async def with_copies(self, entry: Entry) -> list[Entry]:
        """It as it stands in each version of its turn."""
        where = "conversation = ?1 AND id >= ?2 AND ?2 IN (id, json_extract(body, '$.copy_of'))"
        return await self._read(where, entry.conversation, entry.copy_of or entry.id)

    async def unfinished(self) -> list[Entry]:
        return await self._read("open ORDER BY id")

    async def steps(self, limit: int, before: int, where: str, *values: object) -> list[Step]:
        """Newest first, from every conversation. `where` is SQL over a step's `body`.

        It looks at a stretch of the record at a time, so that no turn waits long behind it.
        """
        found: list[Entry] = []
        where = f"json_extract(body, '$.copy_of') IS NULL AND ({where})"
        for end in range(min(before, self._last_id + 1), 0, -STRETCH):
            stretch = f"kind = 'step' AND id >= ? AND id < ? AND {where} ORDER BY id DESC LIMIT ?"
            found += await self._read(stretch, end - STRETCH, end, *values, limit - len(found))
            if len(found) == limit:
                break
        return [step for step in found if isinstance(step, Step)]

    def _keep(self, conversation: str, recent: tuple[int, dict[int, Entry]]) -> None:
        self._recent[conversation] = recent
        if len(self._recent) > KEPT_IN_MEMORY:
            del self._recent[next(iter(self._recent))]

    async def _read(self, where: str, *values: object) -> list[Entry]:
        rows = await self._db.rows(f"SELECT body, id FROM all_entries WHERE {where}", *values)
        return self._parsed([row[0] for row in rows])

    def _parsed(self, bodies: Sequence[str]) -> list[Entry]:
        return self._entries.validate_json(f"[{','.join(bodies)}]")

    async def _write(
        self, thread: Thread, entries: Sequence[Entry], synced: bool, instead_of: int = 0
    ) -> None:
        # Entries go on changing on the event loop, so the database's thread gets copies.
        copies = [(entry.model_copy(), entry.model_dump_json()) for entry in entries]

        def store(db: sqlite3.Connection) -> None:
            if instead_of:
                versions.set_aside(db, thread.id, instead_of, entries[0].turn)
            for entry, body in copies:
                if isinstance(entry, Message):
                    self.conversations.insert(db, thread, spoken=not entry.aside)
                db.execute(
                    f"""
                    INSERT INTO {kept_in(thread.id)}.entries (id, conversation, kind, open, body)
                    VALUES (?, ?, ?, ?, ?)
                    ON CONFLICT (id) DO UPDATE SET open = excluded.open, body = excluded.body
                    """,
                    (entry.id, thread.id, entry.kind, is_open(entry), body),
                )
                if not (is_open(entry) or thread.off_record):
                    self._indexer(db, thread, entry)

        await self._db.write(store, synced=synced)

    async def _follow(self, thread: Thread, reply: Reply) -> None:
        stored = -1
        try:
            while (size := len(reply.text) + len(reply.reasoning)) != stored:
                stored = size
                await self._write(thread, [reply], synced=False)
                await asyncio.sleep(DRAFT_SECONDS)
        except Exception:  # the final save meets the same fault, and reports it to the person
            logging.getLogger(__name__).exception("A draft could not be stored")
        self._drafts.pop(reply.id, None)


def _attach_memory(db: sqlite3.Connection) -> None:
    """Off-the-record conversations get the same tables in memory, and two views read both."""
    tables = db.execute("SELECT sql FROM sqlite_master WHERE name IN ('conversations', 'entries')")
    copies = [sql.replace("CREATE TABLE ", "CREATE TABLE memory.", 1) for (sql,) in tables]
    db.executescript(
        f"""
        PRAGMA temp_store = MEMORY;
        ATTACH ':memory:' AS memory;
        {";".join(copies)};
        CREATE TEMP VIEW all_entries AS
            SELECT * FROM main.entries UNION ALL SELECT * FROM memory.entries;
        CREATE TEMP VIEW all_conversations AS
            SELECT *, 0 AS off_record FROM main.conversations
            UNION ALL SELECT *, 1 FROM memory.conversations;
        """
    )
