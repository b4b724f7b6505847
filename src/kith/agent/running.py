"""A turn in progress. It belongs to no connection, so anyone may follow it or leave."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from itertools import groupby

from kith.agent.turn import Turn
from kith.core.events import Ended, Progress, Saved, TurnEvent, Written

STILL_WORKING = Progress(text="Still working")


class Running:
    turn: Turn
    task: asyncio.Task[None]

    def __init__(self, key: int | None = None) -> None:
        self.key = key
        self.began = False
        self.stopping = False
        self.gives_way = False  # to a newer message, once no step is running
        self.behind: Running | None = None  # the turn that is giving way to this one
        self.over = asyncio.Event()
        self._events: list[TurnEvent] = []
        self._grown = asyncio.Event()

    @property
    def has_turn(self) -> bool:
        return hasattr(self, "turn")

    @property
    def is_launched(self) -> bool:
        return hasattr(self, "task")

    @property
    def is_in_a_step(self) -> bool:
        return any(step.status == "running" for step in self.turn.steps)

    def with_those_ahead(self) -> Iterator["Running"]:
        yield self
        yield from self.behind.with_those_ahead() if self.behind else ()

    def cancel(self) -> None:
        if not self.stopping:
            self.stopping = True
            if self.began:
                self.task.cancel()

    def give_way(self) -> None:
        """A program or a write that has begun is left to finish, so that its result is known."""
        self.gives_way = True
        if not self.is_in_a_step:
            self.cancel()

    async def wait_its_turn(self) -> None:
        if self.behind:
            await self.behind.over.wait()
            self.behind = None

    def tell(self, event: TurnEvent) -> None:
        self._events.append(event)
        self._grown.set()

    def so_far(self) -> Iterator[TurnEvent]:
        """What a late listener missed, with each run of words as one event.

        Steps are as they stand now, since a job or an undo changes one without an event here.
        """
        steps = {step.id: step for step in self.turn.steps} if self._events else {}

        def current(event: TurnEvent) -> TurnEvent:
            step = isinstance(event, Saved) and steps.get(event.entry.id)
            return Saved(entry=step.model_copy()) if step else event

        for kind, run in groupby(map(current, self._events), key=_run_key):
            events = list(run)
            if isinstance(last := events[-1], Written):
                text = "".join(event.text for event in events if isinstance(event, Written))
                yield last.model_copy(update={"text": text})
            else:
                yield from [last] if kind is Progress else events

    async def follow(self, quiet_seconds: float | None = None) -> AsyncIterator[TurnEvent]:
        """Every event from the first to `Ended`, with a `Progress` after each long silence."""
        told = 0
        while True:
            if told < len(self._events):
                yield (event := self._events[told])
                told += 1
                if isinstance(event, Ended):
                    return
                continue
            self._grown.clear()
            try:
                async with asyncio.timeout(quiet_seconds):
                    await self._grown.wait()
            except TimeoutError:
                yield STILL_WORKING


def _run_key(event: TurnEvent) -> object:
    return (event.entry, event.part) if isinstance(event, Written) else type(event)
