"""Numbered migrations. Each part of Kith has its own list, so unused features cost nothing."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from kith.core.errors import KithError


@dataclass(frozen=True)
class Schema:
    """`steps` are SQL scripts. A format's number is how many have run; only ever append."""

    name: str
    steps: Sequence[str]


def stored_formats(db: sqlite3.Connection, path: Path, schemas: Sequence[Schema]) -> dict[str, int]:
    """Refuses a database that a later Kith has written."""
    stored: dict[str, int] = dict(db.execute("SELECT part, version FROM formats").fetchall())
    for schema in schemas:
        if stored.get(schema.name, 0) > len(schema.steps):
            raise KithError(
                f"{path} holds '{schema.name}' in format {stored[schema.name]}, and this Kith "
                f"knows formats up to {len(schema.steps)}. Upgrade Kith to open it."
            )
    return stored


def migrate(db: sqlite3.Connection, path: Path, schemas: Sequence[Schema]) -> None:
    db.execute("CREATE TABLE IF NOT EXISTS formats (part TEXT PRIMARY KEY, version INTEGER)")
    stored = stored_formats(db, path, schemas)

    for schema in schemas:
        version = stored.get(schema.name, 0)
        if version == len(schema.steps):
            continue
        if version:
            copy = path.with_name(f"{path.stem}-before-{schema.name}-{len(schema.steps)}.db")
            with closing(sqlite3.connect(copy)) as target:
                db.backup(target)
        try:
            with db:
                db.executescript(";".join(["BEGIN IMMEDIATE", *schema.steps[version:]]))
                db.execute("REPLACE INTO formats VALUES (?, ?)", (schema.name, len(schema.steps)))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_ERROR":
                raise
            raise KithError(
                f"{path} is not in a format that this Kith knows ({error}). Open it with the Kith "
                "that wrote it, or move it away to start afresh."
            ) from error
