"""Checks of the data folder, the databases, the port and the web app."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from kith.accounts.schema import OWNER_ID
from kith.accounts.schema import SCHEMA as ACCOUNTS
from kith.agent.parts import Checkup
from kith.agent.space import SCHEMAS
from kith.core.errors import KithError, Locked
from kith.models.catalogue import size_in_words
from kith.net.listen import listen
from kith.settings.general import HOST, PORT
from kith.store.migrations import Schema, stored_formats

LEAST_FREE = 200_000_000


async def data_folder(checkup: Checkup) -> str:
    home = checkup.config.home.path
    nearest = next(path for path in (home, *home.parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise KithError(f"Kith cannot write to {nearest}. Set KITH_HOME to a folder of your own.")
    if (free := shutil.disk_usage(nearest).free) < LEAST_FREE:
        raise KithError(f"Only {size_in_words(free)} is free at {home}. Make room on that disk.")
    return f"{home}, with {size_in_words(free)} free."


async def databases(checkup: Checkup) -> str:
    home = checkup.config.home
    expected = {home.accounts: (ACCOUNTS,), home.database(OWNER_ID): SCHEMAS}
    present = {path: schemas for path, schemas in expected.items() if path.exists()}
    for path, schemas in present.items():
        await asyncio.to_thread(_examine, path, schemas)
    return "Sound, and in a format that this Kith knows." if present else "None yet."


def _examine(path: Path, schemas: tuple[Schema, ...]) -> None:
    # With no log beside it the file is whole, and `immutable` keeps SQLite from making one.
    mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as db:
            verdict = db.execute("PRAGMA quick_check(1)").fetchone()[0]
            stored_formats(db, path, schemas)
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise KithError(f"{path} is damaged ({verdict}). Put back a copy of it, or move it away.")


async def port(checkup: Checkup) -> str:
    if checkup.serving:
        return "Kith is running."
    listen(checkup.config.get(HOST), number := checkup.config.get(PORT)).close()
    return f"{number} is free."


async def web_app(checkup: Checkup) -> str:
    if not (files("kith") / "server" / "static" / "app" / "index.html").is_file():
        raise KithError(
            "The web app has not been built. Install Kith again, or run: python3 run.py"
        )
    return "Built."


async def emergency_lock(checkup: Checkup) -> str:
    if checkup.config.home.locked.exists():
        raise Locked
    return "Off."


CHECKS = [data_folder, databases, port, web_app, emergency_lock]
