"""The password and the PIN: hashed with argon2, behind a lockout that doubles and is stored."""

import asyncio
import math
import re
import time
import unicodedata

from kith.core.errors import KithError, LockedOut, NotAllowed
from kith.store.database import Database

SHORTEST = 8
FREE_TRIES = 5
FIRST_LOCK_SECONDS = 30
LONGEST_LOCK_SECONDS = 24 * 3600


class PinNeeded(NotAllowed):
    code = "pin_needed"


class WrongPin(NotAllowed):
    code = "wrong_pin"


class _Phrases:
    kind: str
    way_round: str
    wrong: type[KithError]

    def __init__(self, db: Database) -> None:
        self._db = db
        self._one_at_a_time = asyncio.Lock()  # parallel guesses must not outrun the count

    async def is_set(self, person: int) -> bool:
        sql = "SELECT 1 FROM phrases WHERE person = ? AND kind = ?"
        return bool(await self._db.rows(sql, person, self.kind))

    async def remove(self, person: int) -> None:
        await self._db.change(
            "DELETE FROM phrases WHERE person = ? AND kind = ?", person, self.kind
        )

    async def check(self, person: int, phrase: str) -> None:
        mine = (person, self.kind)
        async with self._one_at_a_time:
            rows = await self._db.rows("SELECT * FROM phrases WHERE person = ? AND kind = ?", *mine)
            if not rows:
                raise NotAllowed(f"No {self.kind} is set yet. Instead, {self.way_round}.")
            if (left := rows[0]["locked_until"] - time.time()) > 0:
                raise LockedOut(
                    f"Too many wrong {self.kind}s. Try again in {_in_words(left)}, "
                    f"or {self.way_round}."
                )

            right = await asyncio.to_thread(_matches, rows[0]["hash"], phrase)
            failures = 0 if right else rows[0]["failures"] + 1
            await self._db.change(
                "UPDATE phrases SET failures = ?, locked_until = ? WHERE person = ? AND kind = ?",
                *(failures, time.time() + lock_seconds(failures), *mine),
            )
            if not right:
                raise self.wrong(f"That {self.kind} is wrong. Try again, or {self.way_round}.")

    async def _store(self, person: int, phrase: str) -> None:
        from argon2 import PasswordHasher

        hashed = await asyncio.to_thread(PasswordHasher().hash, _normal(phrase))
        sql = "REPLACE INTO phrases (person, kind, hash) VALUES (?, ?, ?)"
        await self._db.change(sql, person, self.kind, hashed)


class Passwords(_Phrases):
    kind, way_round, wrong = "password", "run `kith` for a sign-in link", NotAllowed

    async def set(self, person: int, password: str) -> None:
        if len(password) < SHORTEST:
            raise KithError(f"That password is too short. Use at least {SHORTEST} characters.")
        await self._store(person, password)


class Pins(_Phrases):
    kind, way_round, wrong = "PIN", "set a new one in the terminal (kith pin set)", WrongPin

    async def set(self, person: int, pin: str) -> None:
        if not re.fullmatch("[0-9]{4,12}", pin):
            raise KithError("A PIN is made of digits. Use 4 to 12 of them.")
        await self._store(person, pin)


def lock_seconds(failures: int) -> int:
    if failures < FREE_TRIES:
        return 0
    return min(FIRST_LOCK_SECONDS << (failures - FREE_TRIES), LONGEST_LOCK_SECONDS)


def _in_words(seconds: float) -> str:
    return f"{math.ceil(seconds)} s" if seconds < 120 else f"{math.ceil(seconds / 60)} minutes"


def _normal(password: str) -> str:
    """Keyboards differ in how they spell an accented letter."""
    return unicodedata.normalize("NFKC", password)


def _matches(hashed: str, password: str) -> bool:
    from argon2 import PasswordHasher
    from argon2.exceptions import VerifyMismatchError

    try:
        return PasswordHasher().verify(hashed, _normal(password))
    except VerifyMismatchError:
        return False
