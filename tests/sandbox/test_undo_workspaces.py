"""Each workspace keeps its own copies, for as long as it is in use."""

import sqlite3
from contextlib import closing

from kith.sandbox import undo_store
from kith.sandbox.undo_snapshot import Snapshot
from kith.sandbox.undo_store import Store


def test_copies_outlive_work_in_another_folder_but_not_a_month_without_use(tmp_path):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(";".join(["PRAGMA foreign_keys=ON", *undo_store.SCHEMA.steps]))
        store = Store(db)

        def work_in(name):
            (folder := tmp_path / name).mkdir(exist_ok=True)
            (folder / "plan.txt").write_text(name)
            Snapshot(folder, None, lambda path, name: None).take(store, bool)
            store.prune()
            store.sweep(())
            return {data for (data,) in db.execute("SELECT data FROM pieces")}

        work_in("garden")
        assert work_in("taxes") == {b"garden", b"taxes"}

        db.execute("UPDATE workspaces SET seen = seen - ?", (undo_store.KEPT_DAYS * 86_400,))
        assert work_in("taxes") == {b"taxes"}
