"""Running a test or a comparison beside the request that began it, and stopping it."""

import asyncio
import logging
from abc import ABC, abstractmethod
from typing import Literal

from kith.agent.space import Space
from kith.core.errors import Conflict, KithError, Unexpected
from kith.core.shape import Shape
from kith.features.trials.asking import Asker


class Standing(Shape):
    state: Literal["running", "done", "stopped", "failed"]
    error: str | None = None


class Trial(ABC):
    def __init__(self, asker: Asker) -> None:
        self.asker = asker
        self.standing = Standing(state="running")

    @abstractmethod
    async def run(self) -> None: ...

    def announce(self) -> None:
        self.asker.space.screens.changed("trials")


class Trials:
    """One at a time, or each would spoil the other's timings. Results stay until Kith stops."""

    def __init__(self, space: Space) -> None:
        self.latest: dict[str, Trial] = {}
        self._log = space.config.home.log
        self._task: asyncio.Task[None] | None = None

    def start(self, key: str, trial: Trial) -> None:
        """It takes the place of the last one with this key."""
        if self._task and not self._task.done():
            raise Conflict("A test or a comparison is running. Wait for it, or stop it.")
        self.latest.pop(key, None)
        self.latest[key] = trial
        self._task = asyncio.create_task(trial.run())
        self._task.add_done_callback(lambda task: self._end(trial, task))
        trial.announce()

    async def stop(self) -> None:
        if self._task and self._task.cancel():
            await asyncio.wait([self._task])

    def _end(self, trial: Trial, task: asyncio.Task[None]) -> None:
        if task.cancelled():
            trial.standing = Standing(state="stopped")
        elif error := task.exception():
            if not isinstance(error, KithError):
                logging.getLogger(__name__).error("A trial failed", exc_info=error)
                error = Unexpected(error, self._log)
            trial.standing = Standing(state="failed", error=str(error))
        else:
            trial.standing = Standing(state="done")
        trial.announce()
