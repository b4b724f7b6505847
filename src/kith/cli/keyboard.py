"""Noticing that the person has begun to type while a reply is shown. Not for Windows."""

import select
import sys
import termios
import threading
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue

LOOK_AGAIN = 0.05  # seconds


class Keyboard:
    """`read` takes a message, from the keys that are waiting on."""

    def __init__(self, read: Callable[[], str]) -> None:
        self.read = read
        self._usual = termios.tcgetattr(sys.stdin)

    @contextmanager
    def watched(self) -> Iterator[None]:
        """A key is not echoed, and is noticed before its line ends. Ctrl+C still interrupts."""
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, self._usual)

    @contextmanager
    def lent(self) -> Iterator[None]:
        """For a question, which a key pressed before it was asked must not answer."""
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, self._usual)
        yield
        tty.setcbreak(sys.stdin, termios.TCSANOW)

    @staticmethod
    def during(events: Iterator[str], on_key: Callable[[], None]) -> Iterator[str]:
        """The same events. Only the wait for them is in a thread, so the keys have one reader."""
        arrived: SimpleQueue[str | Exception | None] = SimpleQueue()

        def receive() -> None:
            try:
                for event in events:
                    arrived.put(event)
            except Exception as error:  # noqa: BLE001 (it is raised again below)
                arrived.put(error)
            arrived.put(None)

        yield next(events)  # the first names the conversation that a message would go to
        threading.Thread(target=receive, daemon=True).start()
        while True:
            if select.select([sys.stdin], [], [], 0)[0]:
                on_key()
            try:
                event = arrived.get(timeout=LOOK_AGAIN)
            except Empty:
                continue
            if event is None:
                return
            if isinstance(event, Exception):
                raise event
            yield event
