"""Migrations, and faults of the disk."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from kith.core.errors import KithError
from kith.store.database import Database
from kith.store.migrations import Schema

FIRST = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')"


def use(path, steps, *statements):
    async def run():
        db = Database(path)
        try:
            await db.require(Schema("notes", steps))
            return [tuple(row) for sql in statements for row in await db.change(sql)]
        finally:
            await db.close()

    return asyncio.run(run())


def test_a_migration_keeps_the_rows_and_a_copy_of_the_old_format(tmp_path):
    use(tmp_path / "a.db", [FIRST])
    later = [FIRST, "ALTER TABLE notes ADD pinned DEFAULT 0"]

    assert use(tmp_path / "a.db", later, "SELECT * FROM notes") == [("kept", 0)]
    with closing(sqlite3.connect(tmp_path / "a-before-notes-2.db")) as copy:
        assert copy.execute("SELECT * FROM notes").fetchall() == [("kept",)]


def test_a_migration_that_fails_changes_nothing(tmp_path):
    use(tmp_path / "a.db", [FIRST])
    with pytest.raises(KithError, match="not in a format that this Kith knows"):
        use(tmp_path / "a.db", [FIRST, "DELETE FROM notes; NONSENSE"])
    assert use(tmp_path / "a.db", [FIRST], "SELECT * FROM notes") == [("kept",)]


def test_a_newer_format_is_refused_by_name(tmp_path):
    use(tmp_path / "a.db", [FIRST, "CREATE TABLE more (text)"])
    with pytest.raises(KithError, match=r"'notes' in format 2.*Upgrade Kith"):
        use(tmp_path / "a.db", [FIRST])


def test_a_full_disk_is_named(tmp_path):
    fill = "INSERT INTO notes VALUES (zeroblob(1000000))"
    with pytest.raises(KithError, match="disk has room"):
        use(tmp_path / "a.db", [FIRST], "PRAGMA max_page_count = 10", fill)


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "a.db").write_bytes(b"not a database" * 100)
    with pytest.raises(KithError, match=r"a\.db.*Put back a copy"):
        use(tmp_path / "a.db", [FIRST])
