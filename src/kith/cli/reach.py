"""Reaching this home's server, or being it for the length of one command."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING
from urllib.parse import quote

from kith.cli.output import has_terminal, tell
from kith.core.errors import KithError
from kith.store.home import Home
from kith.store.lock import Address, HomeLock

if TYPE_CHECKING:
    from kith.cli.client import Client


def take_or_find(lock: HomeLock, suits: Callable[[Address], bool]) -> Address | None:
    """Wait until a server that `suits` holds the home, or give None once the lock is ours."""
    for waited in count():
        if lock.take():
            break
        if (address := lock.announced()) and suits(address):
            return address
        if waited == 40 and has_terminal():
            tell("Waiting for another kith command that is using this data folder to end…")
        time.sleep(0.05)
    return None


@contextmanager
def connect(*, share: bool = False) -> Iterator["Client"]:
    """With `share`, other commands may use a server that this one starts, and need not wait."""
    from kith.cli.client import Client

    home = Home.locate()
    home.create()
    lock = HomeLock(home)
    if address := take_or_find(lock, lambda _: True):
        with Client(address) as client:
            yield client
        return

    try:
        from kith.app.features import FEATURES
        from kith.app.serving import Server
        from kith.net.listen import listen
        from kith.settings.config import Config

        server = Server(Config(home), FEATURES, listen("127.0.0.1", 0), lasting=False)
        with server.in_thread() as address, Client(address) as client:
            if share:
                lock.announce(address)
            try:
                yield client
            finally:
                lock.withdraw()
    finally:
        lock.release()


def segment(name: str) -> str:
    """A name that the person typed, as one part of a path."""
    if not name.strip(".") or "/" in name:
        raise KithError(f"{name!r} is not a name that Kith knows. Check its spelling.")
    return quote(name, safe="", errors="replace")
