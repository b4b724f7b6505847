"""Keeping what was sent to models, at no cost to a turn, for as long as the person wants."""

import asyncio
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from kith.agent.space import Space
from kith.core.entries import Reply
from kith.core.errors import NotAllowed
from kith.core.prompt import Prompt
from kith.settings.runs import DAYS, EXPIRE, KEEP, MEGABYTES
from kith.store.conversations import Thread
from kith.store.sent import Request, Sent

QUIET_SECONDS = 1
MOST_WAITING = 32  # each holds a whole prompt in memory
DAY = 86_400


class Keeper:
    """Requests wait in memory until no call has ended for a second, or someone asks for one."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._sent = Sent(space.db, space.vault.redact)
        self._waiting: list[Request] = []
        self._timer: asyncio.TimerHandle | None = None
        self._writing: set[asyncio.Task[None]] = set()
        self._settling = asyncio.Lock()

    @property
    def seconds(self) -> float:
        """How long a request is kept."""
        return DAYS[self._space.config.get(KEEP)] * DAY

    @contextmanager
    def sending(self, thread: Thread, reply: Reply, prompt: Prompt) -> Iterator[None]:
        """Put this around a model call. It is kept however it ends, unless it could not leave."""
        if not thread.off_record:
            self._waiting.append(Request(reply, prompt))
        try:
            yield
        except NotAllowed:
            self._waiting = [each for each in self._waiting if each.reply is not reply]
            raise
        finally:
            self._write_later()

    async def settled(self) -> Sent:
        """The store, with all that was waiting in it, and nothing that is past its time.

        Each write trims as well, since a server that runs for one command runs no jobs.
        """
        async with self._settling:
            seconds, cap = self.seconds, self._space.config.get(MEGABYTES) * 1_000_000
            waiting, self._waiting = self._waiting, []
            if waiting and seconds:
                await self._sent.add(waiting)

            taken, oldest = await self._sent.extent()
            too_old = time.time() - seconds
            if oldest and not seconds:
                await self._sent.erase()
            elif taken > cap:
                await self._sent.trim(too_old, cap * 9 // 10)  # or each call would trim again
            elif oldest and oldest < too_old:
                await self._sent.trim(too_old, cap)

            if waiting and (due := await self.next_expiry()):
                await self._space.queue.ensure(EXPIRE, after_seconds=due)
        return self._sent

    async def next_expiry(self) -> float | None:
        """In how many seconds to look again, if ever. An hour's requests go together."""
        _, oldest = await self._sent.extent()
        if not oldest or math.isinf(seconds := self.seconds):
            return None
        return max(oldest + seconds - time.time(), 3600)

    async def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._waiting:
            self._write()
        await asyncio.gather(*self._writing)

    def _write_later(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._waiting:
            wait = QUIET_SECONDS if len(self._waiting) < MOST_WAITING else 0
            self._timer = asyncio.get_running_loop().call_later(wait, self._write)

    def _write(self) -> None:
        self._writing.add(task := asyncio.create_task(self._settle_or_log()))
        task.add_done_callback(self._writing.discard)

    async def _settle_or_log(self) -> None:
        try:
            await self.settled()
        except Exception:  # a full disk or a wrong setting must not pile prompts up in memory
            self._waiting.clear()
            logging.getLogger(__name__).exception("What was sent to the model could not be kept")
