"""What was sent to a model in each call of a turn.

A request repeats nearly all of the one before. So it is cut into pieces (the rules, the tools and
each speech), which a conversation stores once and numbers, and is itself only spans of numbers.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b
from itertools import compress, count
from operator import ne
from typing import Literal

from pydantic import Field
from pydantic_core import to_json

from kith.core.entries import Call, Reply
from kith.core.prompt import Prompt, Sight, Speech, ToolSpec
from kith.core.shape import Shape
from kith.store.database import Database
from kith.store.migrations import Schema

MOST_AT_ONCE = 500  # requests deleted in one transaction, which a turn may have to wait for

SCHEMA = Schema(
    "sent",
    [
        """
        CREATE TABLE sent_requests (
            turn INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
            call INTEGER NOT NULL,  -- the id of its reply, which exists only if the model answered
            conversation TEXT NOT NULL,
            time REAL NOT NULL,
            model TEXT NOT NULL,
            place TEXT,
            spans TEXT NOT NULL,  -- [[first, last], ...]
            PRIMARY KEY (turn, call)
        );
        CREATE INDEX sent_requests_by_time ON sent_requests (time);
        CREATE INDEX sent_requests_by_conversation ON sent_requests (conversation);
        CREATE TABLE sent_pieces (
            conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
            number INTEGER NOT NULL,
            digest BLOB NOT NULL,
            body BLOB NOT NULL,
            PRIMARY KEY (conversation, number),
            UNIQUE (conversation, digest)
        );

        -- A running total. A row takes about 130 bytes besides its text, with its indexes.
        CREATE TABLE sent_room (bytes INTEGER NOT NULL);
        INSERT INTO sent_room VALUES (0);
        CREATE TRIGGER sent_request_added AFTER INSERT ON sent_requests BEGIN
            UPDATE sent_room SET bytes = bytes + 130 + length(new.spans);
        END;
        CREATE TRIGGER sent_request_deleted AFTER DELETE ON sent_requests BEGIN
            UPDATE sent_room SET bytes = bytes - 130 - length(old.spans);
        END;
        CREATE TRIGGER sent_piece_added AFTER INSERT ON sent_pieces BEGIN
            UPDATE sent_room SET bytes = bytes + 130 + length(new.body);
        END;
        CREATE TRIGGER sent_piece_deleted AFTER DELETE ON sent_pieces BEGIN
            UPDATE sent_room SET bytes = bytes - 130 - length(old.body);
        END;
        """
    ],
)


class SentCall(Call):
    result: str


class SentSpeech(Shape):
    role: Literal["user", "assistant"]
    text: str
    calls: tuple[SentCall, ...] = ()
    pictures: tuple[Sight, ...] = ()


class SentPrompt(Shape):
    """A request in no provider's format. A provider's sealed reasoning is left out."""

    rules: str
    tools: list[ToolSpec]
    history: list[SentSpeech]


class KeptCall(Shape):
    call: int = Field(description="The id of its reply. There is none if no answer came.")
    time: datetime
    model: str
    place: str | None


@dataclass(frozen=True, slots=True)
class Request:
    reply: Reply
    prompt: Prompt

    @property
    def pieces(self) -> tuple[object, ...]:
        return (self.prompt.rules, self.prompt.tools, *self.prompt.history)


class Sent:
    def __init__(self, db: Database, redact: Callable[[str], str]) -> None:
        self._db, self._redact = db, redact
        self._last: Request | None = None  # used only in the database's thread

    async def add(self, requests: Iterable[Request]) -> None:
        def store(db: sqlite3.Connection) -> None:
            for request in sorted(requests, key=lambda each: each.reply.conversation):
                self._add(db, request)

        await self._db.write(store, synced=False)

    async def calls(self, turn: int) -> list[KeptCall]:
        rows = await self._db.rows("SELECT * FROM sent_requests WHERE turn = ? ORDER BY call", turn)
        return [KeptCall.model_validate(dict(row)) for row in rows]

    async def prompt(self, turn: int, call: int) -> SentPrompt | None:
        rows = await self._db.rows(
            """
            SELECT body FROM sent_requests AS request
            CROSS JOIN json_each(request.spans) AS span
            CROSS JOIN sent_pieces AS piece ON piece.conversation = request.conversation
                AND number BETWEEN json_extract(span.value, '$[0]')
                    AND json_extract(span.value, '$[1]')
            WHERE turn = ? AND call = ? ORDER BY span.key, number
            """,
            turn,
            call,
        )
        if not rows:
            return None
        rules, tools, *history = (row["body"] for row in rows)
        whole = b'{"rules":%b,"tools":%b,"history":[%b]}' % (rules, tools, b",".join(history))
        return SentPrompt.model_validate_json(whole)

    async def extent(self) -> tuple[int, float | None]:
        """The bytes taken, and when the oldest request was sent."""
        sql = "SELECT bytes, (SELECT min(time) FROM sent_requests) FROM sent_room"
        [(taken, oldest)] = await self._db.rows(sql)
        return taken, oldest

    async def trim(self, before: float, room: int) -> None:
        """Erase what is older than `before`, and then the oldest until the rest fits in `room`."""
        while await self._db.write(lambda db: _drop_some(db, before, room)):
            pass
        await self._db.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def erase(self) -> None:
        def drop_all(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM sent_requests")
            db.execute("DELETE FROM sent_pieces")
            self._last = None

        await self._db.write(drop_all)
        await self._db.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def _add(self, db: sqlite3.Connection, request: Request) -> None:
        reply, pieces = request.reply, request.pieces
        if not db.execute("SELECT 1 FROM entries WHERE id = ?", (reply.turn,)).fetchone():
            return  # its conversation was deleted meanwhile

        spans, shared = self._shared_with_last(db, request)
        earlier = self._body(pieces[shared - 1]) if shared else b""
        for body in map(self._body, pieces[shared:]):
            number, earlier = _number_of(db, reply.conversation, body, earlier), body
            if spans and spans[-1][1] == number - 1:
                spans[-1][1] = number
            else:
                spans.append([number, number])

        # After a restart, the id of a reply that never came is given out again.
        key = (reply.turn, reply.id)
        db.execute("DELETE FROM sent_requests WHERE turn = ? AND call = ?", key)
        about = (reply.conversation, reply.time.timestamp(), reply.model, reply.place)
        row = (*key, *about, to_json(spans).decode())
        db.execute("INSERT INTO sent_requests VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        self._last = request

    def _shared_with_last(
        self, db: sqlite3.Connection, request: Request
    ) -> tuple[list[list[int]], int]:
        """The spans that it opens with just as the last request did, and their length."""
        if not (last := self._last):
            return [], 0
        row = db.execute(
            "SELECT spans FROM sent_requests WHERE turn = ? AND call = ? AND conversation = ?",
            (last.reply.turn, last.reply.id, request.reply.conversation),
        ).fetchone()
        if not row:
            return [], 0

        old, new = last.pieces, request.pieces
        shared = next(compress(count(), map(ne, old, new)), min(len(old), len(new)))
        spans, left = [], shared
        for first, end in json.loads(row["spans"]):
            if left > 0:
                spans.append([first, min(end, first + left - 1)])
            left -= end - first + 1
        return spans, shared

    def _body(self, piece: object) -> bytes:
        if isinstance(piece, Speech):
            calls = tuple(SentCall(**vars(call), result=result) for call, result in piece.calls)
            piece = SentSpeech(
                role=piece.role, text=piece.text, calls=calls, pictures=piece.pictures
            ).model_dump(exclude_defaults=True)
        return self._redact(to_json(piece).decode()).encode()


def _number_of(db: sqlite3.Connection, conversation: str, body: bytes, earlier: bytes) -> int:
    """A piece is known together with the one before it, or each "Yes" would break a span."""
    digest = blake2b(earlier + body, digest_size=16).digest()
    sql = "SELECT number FROM sent_pieces WHERE conversation = ? AND digest = ?"
    found = (
        db.execute(sql, (conversation, digest)).fetchall()
        or db.execute(
            """
        INSERT INTO sent_pieces
        SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3 FROM sent_pieces WHERE conversation = ?1
        RETURNING number
        """,
            (conversation, digest, body),
        ).fetchall()
    )
    return int(found[0]["number"])


def _drop_some(db: sqlite3.Connection, before: float, room: int) -> bool:
    """False if there was nothing to drop."""
    sql = """
        DELETE FROM sent_requests WHERE rowid IN (
            SELECT rowid FROM sent_requests WHERE time < ? ORDER BY time LIMIT ?
        ) RETURNING conversation
    """
    dropped = db.execute(sql, (before, MOST_AT_ONCE)).fetchall()
    if not dropped and db.execute("SELECT bytes > ? FROM sent_room", (room,)).fetchone()[0]:
        [(kept,)] = db.execute("SELECT count(*) FROM sent_requests")
        dropped = db.execute(sql, (float("inf"), min(kept // 20 + 1, MOST_AT_ONCE))).fetchall()

    for conversation in {row["conversation"] for row in dropped}:
        rows = db.execute("SELECT spans FROM sent_requests WHERE conversation = ?", (conversation,))
        used = sorted(span for (spans,) in rows for span in json.loads(spans))
        db.executemany(
            "DELETE FROM sent_pieces WHERE conversation = ? AND number > ? AND number < ?",
            [(conversation, *gap) for gap in _gaps(used)],
        )
    return bool(dropped)


def _gaps(spans: Sequence[list[int]]) -> Iterable[tuple[int, float]]:
    """The numbers on either side of each stretch that no span covers."""
    reached = 0
    for first, last in spans:
        if first > reached + 1:
            yield reached, first
        reached = max(reached, last)
    yield reached, float("inf")
