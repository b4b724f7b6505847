"""What models have used, by day, model and purpose.

It holds no words and points at no conversation, so deleting one does not hide what was spent.
"""

import asyncio
from datetime import date
from typing import Literal

from kith.core.entries import Usage
from kith.core.tally import Tally
from kith.store.database import Database
from kith.store.migrations import Schema

SCHEMA = Schema(
    "usage",
    [
        """
        CREATE TABLE usage (
            day TEXT NOT NULL,
            model TEXT NOT NULL,
            purpose TEXT NOT NULL,
            background INTEGER NOT NULL,
            calls INTEGER NOT NULL,
            input INTEGER NOT NULL,
            output INTEGER NOT NULL,
            cached INTEGER NOT NULL,
            cost REAL NOT NULL,
            unpriced INTEGER NOT NULL,  -- how many of the calls had no known price
            PRIMARY KEY (day, model, purpose, background)
        ) WITHOUT ROWID;
        """
    ],
)


class Ledger:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(
        self, day: date, model: str, purpose: str, background: bool, used: Usage
    ) -> "asyncio.Future[object]":
        """The write is queued at once, so a call that is being cancelled need not wait for it."""
        sql = """
            INSERT INTO usage VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET
                calls = calls + 1, input = input + excluded.input,
                output = output + excluded.output, cached = cached + excluded.cached,
                cost = cost + excluded.cost, unpriced = unpriced + excluded.unpriced
        """
        counts = (used.input, used.output, used.cached, used.cost or 0, used.cost is None)
        row = (day.isoformat(), model, purpose, background, *counts)
        return self._db.write(lambda db: db.execute(sql, row), synced=False)

    async def by(self, column: Literal["day", "model", "purpose"], first: date) -> dict[str, Tally]:
        """From a day on, with the dearest first."""
        rows = await self._db.rows(
            f"""
            SELECT {column} AS name, sum(calls) AS calls, sum(input) AS input,
                sum(output) AS output, sum(cached) AS cached, total(cost) AS cost,
                sum(unpriced) AS unpriced
            FROM usage WHERE day >= ?
            GROUP BY name ORDER BY total(cost) DESC, sum(input + output) DESC
            """,
            first.isoformat(),
        )
        return {row["name"]: Tally.model_validate(dict(row)) for row in rows}

    async def in_background(self, day: date) -> tuple[int, float]:
        """The tokens and dollars that work nobody was waiting for has used on a day."""
        [(tokens, dollars)] = await self._db.rows(
            "SELECT total(input + output), total(cost) FROM usage WHERE day = ? AND background",
            day.isoformat(),
        )
        return int(tokens), dollars
