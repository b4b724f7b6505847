"""A person's open screens, and the events waiting to be sent to each."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from kith.core.events import Changed, Event

MOST_WAITING = 20_000  # a screen this far behind is dropped; it reconnects and catches up


@dataclass(eq=False)
class Screen:
    conversation: str | None
    events: asyncio.Queue[Event | None] = field(default_factory=asyncio.Queue)  # None ends it


class Screens:
    def __init__(self) -> None:
        self._open: set[Screen] = set()

    @property
    def any_open(self) -> bool:
        return bool(self._open)

    @contextmanager
    def watch(self, conversation: str | None, missed: Iterable[Event]) -> Iterator[Screen]:
        screen = Screen(conversation)
        for event in missed:
            screen.events.put_nowait(event)
        self._open.add(screen)
        try:
            yield screen
        finally:
            self._open.discard(screen)

    def show(self, event: Event, conversation: str | None = None) -> None:
        """Send to the screens that watch `conversation`, or to all."""
        for screen in list(self._open):
            if screen.events.qsize() > MOST_WAITING:
                self._open.discard(screen)
                screen.events.put_nowait(None)
            elif conversation in (None, screen.conversation):
                screen.events.put_nowait(event)

    def changed(self, topic: str) -> None:
        self.show(Changed(topic=topic))

    def reconnect_all(self) -> None:
        """End every stream. A screen that is still signed in comes straight back."""
        for screen in self._open:
            screen.events.put_nowait(None)
