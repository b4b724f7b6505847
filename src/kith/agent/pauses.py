"""Work that needs a model is done in the person's pauses, and yields the moment one ends."""

import asyncio
import time
from collections.abc import Awaitable, Callable

LOOK_AGAIN = 5  # seconds; the length of a pause is a setting, which may change meanwhile


class Pauses:
    def __init__(self, quiet: Callable[[], Awaitable[None]], seconds: Callable[[], int]) -> None:
        self._quiet, self._seconds = quiet, seconds
        self._ended = 0
        self._working: asyncio.Future[None] | None = None
        self._one_at_a_time = asyncio.Lock()
        self._known: tuple[int, float] = (-1, 0)  # after which end it has been quiet, since when

    def end(self) -> None:
        self._ended += 1
        if self._working:
            self._working.cancel()

    async def fill(self, work: Callable[[], Awaitable[None]]) -> None:
        async with self._one_at_a_time:
            while True:
                await self._pause()
                self._working = working = asyncio.ensure_future(work())
                try:
                    await asyncio.wait([working])
                finally:
                    self._working = None
                    if working.cancel():  # Kith is stopping, or locked
                        await asyncio.wait([working])
                if not working.cancelled():
                    return working.result()

    async def _pause(self) -> None:
        while True:
            await self._quiet()
            if self._known[0] != self._ended:
                self._known = (self._ended, time.monotonic())
            if (left := self._known[1] + self._seconds() - time.monotonic()) <= 0:
                return
            await asyncio.sleep(min(left, LOOK_AGAIN))
