"""`kith` and `kith start`: serving in the foreground."""

import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from kith import __version__
from kith.cli.output import tell
from kith.cli.reach import take_or_find
from kith.core.errors import Conflict
from kith.store.home import Home
from kith.store.lock import Address, HomeLock

Port = Annotated[int | None, typer.Option(min=0, max=65535, help="Instead of server.port.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the sign-in link.")]


def open_kith(
    context: typer.Context,
    port: Port = None,
    no_browser: NoBrowser = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Kith, your companion and assistant. With no command, start it and open it signed in."""
    if version:
        print(__version__)
        raise typer.Exit
    if context.invoked_subcommand is None and (running := _serve(port, no_browser)):
        from kith.cli.client import Client

        with Client(running) as client:
            _invite(running.url, client.call("POST", "/api/access/link")["path"], no_browser)


def start(port: Port = None, no_browser: NoBrowser = False) -> None:
    """Serve in the foreground, until Ctrl+C."""
    if running := _serve(port, no_browser):
        raise Conflict(
            f"Kith is already running for this data folder, at {running.url}. "
            "Run `kith` to open it."
        )


def _serve(port: int | None, no_browser: bool) -> Address | None:
    """Serve until stopped. If another server has this home, give its address at once."""
    home = Home.locate()
    home.create()
    lock = HomeLock(home)
    if running := take_or_find(lock, lambda address: address.lasting):
        return running
    try:
        _run(home, lock, port, no_browser)
    finally:
        lock.release()
    return None


def _run(home: Home, lock: HomeLock, port: int | None, no_browser: bool) -> None:
    from kith.accounts.schema import OWNER_ID
    from kith.app.features import FEATURES
    from kith.app.serving import Server
    from kith.app.wiring import Wired
    from kith.net.listen import listen
    from kith.settings.config import Config
    from kith.settings.general import HOST, PORT, WORKSPACE

    config = Config(home)
    for key in config.check(FEATURES.settings()):
        tell(f"{home.config} has a key that Kith does not know, and ignores: {key}")
    with suppress(OSError):  # `kith doctor` says why, and chat needs no workspace
        Path(config.get(WORKSPACE)).mkdir(parents=True, exist_ok=True)
    listener = listen(config.get(HOST), config.get(PORT) if port is None else port)
    server = Server(config, FEATURES, listener, lasting=True)

    def stop(*_: object) -> None:
        lock.withdraw()
        server.stop()

    async def on_ready(address: Address, wired: Wired) -> None:
        gc.freeze()  # what start-up made stays, so no collection need look at it again
        gc.set_threshold(2000)
        lock.announce(address)
        _invite(address.url, await wired.keys.link(OWNER_ID), no_browser)
        tell("Press Ctrl+C to stop.")

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    server.run(on_ready)


def _invite(url: str, link: str, no_browser: bool) -> None:
    print(f"Kith is running at {url}\nThis link signs you in, once: {url}{link}", flush=True)
    # With no screen, `webbrowser` would open a text browser over this terminal.
    has_screen = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if has_screen and not no_browser:
        import webbrowser

        threading.Thread(target=webbrowser.open, args=[url + link]).start()
