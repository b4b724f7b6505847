"""Passwords, hashed with argon2, behind a lockout that doubles and survives a restart."""

import asyncio
import math
import time
import unicodedata

from kith.core.errors import KithError, LockedOut, NotAllowed
from kith.store.database import Database

SHORTEST = 8
FREE_TRIES = 5
FIRST_LOCK_SECONDS = 30
LONGEST_LOCK_SECONDS = 24 * 3600


class Passwords:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._one_at_a_time = asyncio.Lock()  # parallel guesses must not outrun the count

    async def is_set(self, person: int) -> bool:
        return bool(
            await self._db.rows("SELECT 1 FROM people WHERE id = ? AND password NOT NULL", person)
        )

    async def set(self, person: int, password: str) -> None:
        from argon2 import PasswordHasher

        if len(password) < SHORTEST:
            raise KithError(f"That password is too short. Use at least {SHORTEST} characters.")
        hashed = await asyncio.to_thread(PasswordHasher().hash, _normal(password))
        await self._db.change(
            "UPDATE people SET password = ?, failures = 0, locked_until = 0 WHERE id = ?",
            hashed,
            person,
        )

    async def check(self, person: int, password: str) -> None:
        async with self._one_at_a_time:
            [row] = await self._db.rows("SELECT * FROM people WHERE id = ?", person)
            if row["password"] is None:
                raise NotAllowed("No password is set yet. Run `kith` for a sign-in link.")
            if (left := row["locked_until"] - time.time()) > 0:
                raise LockedOut(
                    f"Too many wrong passwords. Try again in {_in_words(left)}, "
                    "or run `kith` for a sign-in link."
                )

            right = await asyncio.to_thread(_matches, row["password"], password)
            failures = 0 if right else row["failures"] + 1
            await self._db.change(
                "UPDATE people SET failures = ?, locked_until = ? WHERE id = ?",
                failures,
                time.time() + lock_seconds(failures),
                person,
            )
            if not right:
                raise NotAllowed("That password is wrong. Try again, or run `kith` for a link.")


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
