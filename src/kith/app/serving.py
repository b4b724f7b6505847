"""Running the server on a socket: in the foreground, or in a thread for one command."""

import asyncio
import logging
import socket
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler

import uvicorn

from kith.agent.feature import Features
from kith.app.wiring import Wired, open_home
from kith.net.listen import url_of
from kith.net.way_out import SYSTEM, Network
from kith.settings.config import Config
from kith.store.lock import Address

GRACE_SECONDS = 1

OnReady = Callable[[Address, Wired], Awaitable[None]]


class _Uvicorn(uvicorn.Server):
    """Waits for an event where uvicorn would wake ten times a second, and leaves signals alone."""

    def __init__(self, wired: Wired, serve_until_stopped: Callable[[], Awaitable[None]]) -> None:
        super().__init__(
            uvicorn.Config(
                wired.app,
                http="httptools",
                ws="none",
                lifespan="off",
                interface="asgi3",
                log_config=None,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                timeout_keep_alive=75,
            )
        )
        self._serve_until_stopped = serve_until_stopped

    async def main_loop(self) -> None:
        await self._serve_until_stopped()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn's own sleeps a tenth of a second, which every one-off command would wait for."""
        for server in self.servers:
            server.close()
        if requests := set(self.server_state.tasks):
            _, late = await asyncio.wait(requests, timeout=GRACE_SECONDS)
            for request in late:
                request.cancel()
        for connection in list(self.server_state.connections):
            connection.shutdown()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class Server:
    """The caller holds the home's lock."""

    def __init__(
        self,
        config: Config,
        features: Features,
        listener: socket.socket,
        *,
        lasting: bool,
        network: Network = SYSTEM,
    ) -> None:
        self._config, self._features, self._listener = config, features, listener
        self._lasting, self._network = lasting, network
        self._stopped: Future[None] = Future()

    def stop(self) -> None:
        """Safe to call from any thread, and from a signal handler."""
        if not self._stopped.done():
            self._stopped.set_result(None)

    def run(self, on_ready: OnReady) -> None:
        with self._listener, _logging_to_file(self._config):
            asyncio.run(self._serve(on_ready))

    @contextmanager
    def in_thread(self) -> Iterator[Address]:
        ready: Future[Address] = Future()

        async def on_ready(address: Address, wired: Wired) -> None:
            ready.set_result(address)

        def run() -> None:
            try:
                self.run(on_ready)
            except Exception as error:
                if ready.done():
                    raise
                ready.set_exception(error)

        thread = threading.Thread(target=run, name="kith-server")
        thread.start()
        try:
            yield ready.result()
        finally:
            self.stop()
            thread.join()

    async def _serve(self, on_ready: OnReady) -> None:
        home = open_home(self._config, self._features, self._network, lasting=self._lasting)
        async with home as wired:
            address = Address(url_of(self._listener), wired.keys.terminal_secret, self._lasting)

            async def serve_until_stopped() -> None:
                await on_ready(address, wired)
                await asyncio.wrap_future(self._stopped)
                await wired.wind_down()

            await _Uvicorn(wired, serve_until_stopped).serve([self._listener])


@contextmanager
def _logging_to_file(config: Config) -> Iterator[None]:
    """Warnings and tracebacks go to the home's log, and never to the person's terminal."""
    handler = RotatingFileHandler(
        config.home.log, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        handler.close()
