"""One-time links, signed-in browsers and API tokens. Only a digest of each is stored."""

import hashlib
import json
import math
import secrets
import sqlite3
import time
from dataclasses import dataclass
from typing import Literal

from kith.accounts.schema import OWNER_ID
from kith.core import audience
from kith.core.audience import Audience
from kith.store.database import Database

Kind = Literal["link", "device", "token", "terminal"]
LIFETIMES: dict[Kind, int] = {"link": 15 * 60, "device": 90 * 24 * 3600}
_SELECT = "SELECT keys.*, role FROM keys JOIN people ON people.id = keys.person WHERE"


@dataclass(frozen=True, slots=True)
class Key:
    id: int
    person: int
    kind: Kind
    name: str  # a token's name, or how a device signed in
    tools: tuple[str, ...] | None  # an app's ticked tools; None speaks as the person
    created: float
    role: str
    expires: float | None = None

    @property
    def audience(self) -> Audience:
        return audience.restored(self.role if self.tools is None else "app", self.tools)

    @property
    def in_words(self) -> str:
        return {"device": "a browser", "token": f"the key {self.name}"}.get(
            self.kind, "the terminal"
        )


class Keys:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._found: dict[str, Key] = {}  # by digest, since every request asks
        self.locked = False  # under the emergency lock, only the terminal and a new sign-in get in
        self.terminal_secret = secrets.token_urlsafe(32)
        self._terminal = Key(0, OWNER_ID, "terminal", "terminal", None, time.time(), "owner")

    async def create(
        self, person: int, kind: Kind, name: str, tools: tuple[str, ...] | None = None
    ) -> tuple[Key, str]:
        """The new key and its secret, which cannot be had again."""
        secret = ("kith_" if kind == "token" else "") + secrets.token_urlsafe(32)
        created = time.time()
        expires = created + LIFETIMES[kind] if kind in LIFETIMES else None
        ticked = None if tools is None else json.dumps(tools)

        def store(db: sqlite3.Connection) -> Key:
            db.execute("DELETE FROM keys WHERE expires < ?", (created,))
            db.execute(
                """
                INSERT INTO keys (person, kind, name, digest, tools, created, expires)
                VALUES (?, ?, ?, ?, ?, ?, ?)
                """,
                (person, kind, name, _digest(secret), ticked, created, expires),
            )
            return _key(db.execute(f"{_SELECT} keys.id = last_insert_rowid()").fetchone())

        return await self._db.write(store), secret

    async def link(self, person: int) -> str:
        """The path of a one-time link. The code is in the fragment, which no log or proxy sees."""
        _, code = await self.create(person, "link", "link")
        return f"/signin#link={code}"

    async def find(self, kind: Kind, secret: str) -> Key | None:
        digest = _digest(secret)
        if kind == "token" and secrets.compare_digest(digest, _digest(self.terminal_secret)):
            return self._terminal
        if not (key := self._found.get(digest)):
            found = self._found  # a removal meanwhile replaces it, and so discards this too
            rows = await self._db.rows(f"{_SELECT} digest = ?", digest)
            if not rows:
                return None
            key = found[digest] = _key(rows[0])
        return key if key.kind == kind and (key.expires or math.inf) > time.time() else None

    async def tokens(self, person: int) -> list[Key]:
        rows = await self._db.rows(
            f"{_SELECT} person = ? AND kind = 'token' ORDER BY keys.id", person
        )
        return [_key(row) for row in rows]

    async def remove(self, person: int, kind: Kind, key: int) -> bool:
        """Whether it was there. Of two callers, only one is told so."""
        return await self._delete("id = ? AND person = ? AND kind = ?", key, person, kind)

    async def sign_out_others(self, key: Key) -> None:
        await self._delete("person = ? AND kind = 'device' AND id != ?", key.person, key.id)

    async def sign_out_all(self, person: int) -> None:
        await self._delete("person = ? AND kind IN ('device', 'link')", person)

    async def _delete(self, where: str, *values: object) -> bool:
        try:
            return bool(
                await self._db.change(f"DELETE FROM keys WHERE {where} RETURNING id", *values)
            )
        finally:
            self._found = {}


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _key(row: sqlite3.Row) -> Key:
    tools = None if row["tools"] is None else tuple(json.loads(row["tools"]))
    return Key(
        row["id"],
        row["person"],
        row["kind"],
        row["name"],
        tools,
        row["created"],
        row["role"],
        row["expires"],
    )
