"""The emergency lock: nothing runs and no key works, until the owner signs in again."""

import asyncio
from collections.abc import Callable, Coroutine

from kith.accounts.keys import Keys
from kith.agent.turns import Turns
from kith.models.routing import Models
from kith.store.files import replace_file

Work = Callable[[], Coroutine[object, object, None]]


class EmergencyLock:
    """It holds the clock's background `work`, which runs whenever Kith is not locked."""

    def __init__(self, keys: Keys, turns: Turns, models: Models, work: Work | None) -> None:
        self._keys, self._turns, self._models, self._work = keys, turns, models, work
        self._marker = turns.space.config.home.locked
        self._working: asyncio.Task[None] | None = None
        self._changing = asyncio.Lock()
        self._set(self._marker.exists())

    @property
    def is_on(self) -> bool:
        return self._turns.locked

    async def lock(self) -> None:
        """Stopping may take a while, and the disk may be full. Neither holds the other up."""
        async with self._changing:
            self._set(True)
            stopped = asyncio.gather(
                self._turns.stop_everything(), self.stop_work(), self._models.fetcher.cancel()
            )
            try:
                await self._keys.sign_out_all(self._turns.space.person)
                await asyncio.to_thread(replace_file, self._marker, b"")
            finally:
                self._turns.space.screens.reconnect_all()
                await stopped

    async def unlock(self) -> None:
        async with self._changing:
            await asyncio.to_thread(self._marker.unlink, missing_ok=True)
            self._set(False)

    async def stop_work(self) -> None:
        if working := self._working:
            self._working = None
            working.cancel()
            await asyncio.wait([working])

    def _set(self, locked: bool) -> None:
        self._turns.locked = self._keys.locked = locked
        if self._work and not (locked or self._working):
            self._working = asyncio.create_task(self._work())
