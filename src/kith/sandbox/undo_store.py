"""The database of undo points, and of the copies that they need, stored once by their hash."""

import hashlib
import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kith.core.errors import NotFound
from kith.sandbox import exact
from kith.store.migrations import Schema

KEPT_DAYS = 30
MOST_BYTES = 5_000_000_000
PIECE = 1 << 20

SCHEMA = Schema(
    "undo",
    [
        """
        CREATE TABLE pieces (hash TEXT NOT NULL UNIQUE, data BLOB NOT NULL);
        CREATE TABLE workspaces (id INTEGER PRIMARY KEY, path BLOB UNIQUE, seen REAL);
        CREATE TABLE known (
            workspace INTEGER REFERENCES workspaces ON DELETE CASCADE,
            path BLOB,
            stamp TEXT,
            content TEXT,
            PRIMARY KEY (workspace, path)
        ) WITHOUT ROWID;
        CREATE TABLE points (id TEXT NOT NULL UNIQUE, made REAL, bytes INTEGER, body TEXT);
        CREATE TABLE needs (point TEXT REFERENCES points (id) ON DELETE CASCADE, content TEXT);
        CREATE INDEX needs_by_point ON needs (point)
        """
    ],
)


class State(NamedTuple):
    """`content` is a link's target, or the hashes of a file's pieces, or None if it is unread."""

    mode: int
    content: str | None = ""
    size: int = 0
    modified: int = 0


class Move(NamedTuple):
    path: str
    to: str
    mark: str = ""  # tells whether what was moved has changed since


@dataclass
class Point:
    """What one change did: each path's state before and after it, and what it moved whole."""

    files: dict[str, tuple[State | None, State | None]] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    doubtful: bool = False  # it took so long that it may hold the person's own changes


class Known(NamedTuple):
    """A workspace file's last copy, which is good while its stat data gives the same stamp."""

    stamp: str
    content: str


def prepare(db: sqlite3.Connection) -> None:
    """Have the file shrink when points are dropped, which also does away with their bytes."""
    db.executescript("PRAGMA journal_size_limit=4000000; PRAGMA secure_delete=FAST")
    if not db.execute("PRAGMA auto_vacuum").fetchone()[0]:
        db.executescript("PRAGMA auto_vacuum=FULL; VACUUM")


class Store:
    """Used inside one transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._unwritten = 0

    def content_of(self, path: str, *, keep: bool) -> str:
        hashes = []
        with exact.reading(path) as file:
            while piece := file.read(PIECE):
                hashes.append(hashlib.sha256(piece).hexdigest()[:40])
                if keep:
                    self._keep(hashes[-1], piece)
        return " ".join(hashes)

    def pieces(self, content: str) -> Iterator[bytes]:
        for name in content.split():
            yield self._db.execute("SELECT data FROM pieces WHERE hash = ?", (name,)).fetchone()[0]

    def known(self, workspace: Path) -> dict[bytes, Known]:
        """Each workspace keeps its own, or going back and forth would copy both anew each time."""
        query = "SELECT path, stamp, content FROM known WHERE workspace = ?"
        rows = self._db.execute(query, (self._seen(workspace),))
        return {path: Known(stamp, content) for path, stamp, content in rows}

    def know(self, workspace: Path, fresh: Mapping[bytes, Known], gone: Iterable[bytes]) -> None:
        key, forget = self._seen(workspace), "DELETE FROM known WHERE workspace = ? AND path = ?"
        self._db.executemany(forget, ((key, path) for path in gone))
        rows = ((key, path, *known) for path, known in fresh.items())
        self._db.executemany("REPLACE INTO known VALUES (?, ?, ?, ?)", rows)

    def add(self, name: str, point: Point) -> None:
        copies = {old.content: old.size for old, _ in point.files.values() if old and old.size}
        body = json.dumps([point.files, point.moves, point.doubtful])
        row = (name, time.time(), sum(copies.values()) + len(body), body)
        self._db.execute("INSERT INTO points VALUES (?, ?, ?, ?)", row)
        self._db.executemany("INSERT INTO needs VALUES (?, ?)", ((name, copy) for copy in copies))

    def get(self, name: str) -> Point:
        query = "SELECT body FROM points WHERE id = ? AND made > ?"
        if not (row := self._db.execute(query, (name, _oldest_kept())).fetchone()):
            raise NotFound(
                f"This can no longer be undone: Kith keeps undo points for {KEPT_DAYS} days, up to "
                f"{MOST_BYTES // 10**9} GB in all. Use a backup of your own."
            )
        files, moves, doubtful = json.loads(row[0])
        return Point(
            {
                path: (old and State(*old), new and State(*new))
                for path, (old, new) in files.items()
            },
            [Move(*move) for move in moves],
            doubtful,
        )

    def prune(self) -> bool:
        """Drop the points that are too old, or past the total. The newest always stays."""
        unused = self._db.execute("DELETE FROM workspaces WHERE seen <= ?", (_oldest_kept(),))
        dropped = self._db.execute(
            """
            DELETE FROM points WHERE made <= ? OR rowid IN (
                SELECT rowid FROM (
                    SELECT rowid, bytes, sum(bytes) OVER (ORDER BY rowid DESC) AS total FROM points
                ) WHERE total > max(?, bytes)
            )
            """,
            (_oldest_kept(), MOST_BYTES),
        )
        return dropped.rowcount + unused.rowcount > 0

    def sweep(self, held: Iterable[str]) -> None:
        """Drop the pieces that no point, no known file and no change under way needs."""
        rows = self._db.execute("SELECT content FROM needs UNION ALL SELECT content FROM known")
        needed = {
            name for content in (*held, *(row[0] for row in rows)) for name in content.split()
        }
        stored = self._db.execute("SELECT hash FROM pieces")
        spare = [(name,) for (name,) in stored if name not in needed]
        self._db.executemany("DELETE FROM pieces WHERE hash = ?", spare)

    def settle(self) -> None:
        """Put what has been added so far on the disk."""
        self._db.execute("COMMIT")
        self._db.execute("BEGIN IMMEDIATE")
        self._unwritten = 0

    def _seen(self, workspace: Path) -> int:
        [(key,)] = self._db.execute(
            """
            INSERT INTO workspaces (path, seen) VALUES (?, ?)
            ON CONFLICT (path) DO UPDATE SET seen = excluded.seen RETURNING id
            """,
            (os.fsencode(workspace), time.time()),
        )
        return int(key)

    def _keep(self, name: str, piece: bytes) -> None:
        self._db.execute("INSERT OR IGNORE INTO pieces VALUES (?, ?)", (name, piece))
        self._unwritten += len(piece)
        if self._unwritten > 64 * PIECE:  # or the log would grow as large as the copies
            self.settle()


def _oldest_kept() -> float:
    return time.time() - KEPT_DAYS * 86_400
