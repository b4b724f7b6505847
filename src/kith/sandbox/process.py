"""One running program: starting it under its keeper, holding it to its limits, and ending it."""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import suppress
from typing import cast

import psutil

from kith.core.errors import KithError
from kith.sandbox import keeper
from kith.sandbox.launch import MB, MOST_OUTPUT, MOST_PROCESSES, Launch, Limits
from kith.sandbox.output import Output

CHECK_EVERY = 0.25
LONGEST_START = 60  # sudo may be waiting for a finger or a key
LONGEST_STOP = 10
FILE_TOO_LARGE = 128 + 25  # how a shell reports SIGXFSZ
PROMPT = "<kith asks for the password>"


class Process(asyncio.SubprocessProtocol):
    def __init__(self, limits: Limits, password: str = "") -> None:
        self._limits, self._password = limits, password
        self.output = Output()
        self.stopped_because = ""
        self._preamble = b""  # all that comes before the keeper is ready
        self._ready = False
        self._seen: set[psutil.Process] = set()
        self._heard, self._ending = asyncio.Event(), asyncio.Event()
        self._exited, self._drained = asyncio.Event(), asyncio.Event()

    async def run(self, launch: Launch) -> int | None:
        """Gives the exit code, or None if it was stopped. Nothing of it is running afterwards."""
        arguments = [sys.executable, "-I", "-S", "-B", keeper.__file__]
        if launch.sudo:  # with a command, -k neither uses nor leaves a cached ticket
            arguments = [launch.sudo, "-S", "-k", "-p", PROMPT, "--", *arguments]
        transport, _ = await asyncio.get_running_loop().subprocess_exec(
            lambda: self,
            *arguments,
            stderr=subprocess.STDOUT,
            env=launch.environment,
            start_new_session=True,
        )
        orders = cast(asyncio.WriteTransport, transport.get_pipe_transport(0))
        try:
            if await self._get_ready(orders):
                orders.write(_order(launch))
                await self._watch(transport.get_pid())
        finally:
            orders.close()
            await _within(LONGEST_STOP, self._exited)
            if self._seen:  # outside Linux, the keeper misses a process that has left its group
                await asyncio.to_thread(self._kill_seen)
            await _within(1, self._drained)
            transport.close()

        code = transport.get_returncode()
        if code == FILE_TOO_LARGE and (largest := launch.largest_file):
            self.stop(f"It reached the limit of {largest // MB:,} MB for one file.")
        return None if self.stopped_because else code

    def stop(self, because: str) -> None:
        self.stopped_because = self.stopped_because or because
        self._ending.set()
        self._heard.set()

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        assert isinstance(data, bytes)
        if not self._ready:
            self._preamble += data
            self._ready = keeper.READY in self._preamble
            self._heard.set()
        elif self.output.size <= MOST_OUTPUT:
            self.output.add(data)
            if self.output.size > MOST_OUTPUT:
                self.stop(f"It reached the limit of {MOST_OUTPUT // MB} MB of output.")

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1:
            self._drained.set()
            self._heard.set()

    def process_exited(self) -> None:
        self._exited.set()
        self._ending.set()

    async def _get_ready(self, orders: asyncio.WriteTransport) -> bool:
        """The password is sent only once sudo asks for it, so nothing else can ever read it."""
        password, self._password, answered = self._password, "", False
        if "\n" in password or "\r" in password:
            raise KithError("A password cannot hold a line break, so nothing ran. Type it again.")
        while not (self._ready or self.stopped_because):
            asked = self._preamble.count(PROMPT.encode())
            if asked > 1:
                raise KithError("sudo did not accept the password, so nothing ran. Try again.")
            if asked and not answered:
                orders.write(password.encode() + b"\n")
                answered = True
            self._heard.clear()
            if self._drained.is_set() or not await _within(LONGEST_START, self._heard):
                said = self._preamble.decode(errors="replace").replace(PROMPT, "").strip()
                raise KithError(f"Nothing ran ({said[-500:] or 'no answer came'}). Try again.")
        return not self.stopped_because

    async def _watch(self, pid: int) -> None:
        deadline = time.monotonic() + self._limits.seconds
        while not await _within(CHECK_EVERY, self._ending):
            if time.monotonic() > deadline:
                self.stop(f"It reached the time limit of {self._limits.seconds:,} s.")
            elif excess := await asyncio.to_thread(self._excess, pid):
                self.stop(excess)

    def _excess(self, pid: int) -> str | None:
        try:
            tree = psutil.Process(pid).children(recursive=True)
        except psutil.Error:
            return None
        self._seen = {*filter(psutil.Process.is_running, self._seen.difference(tree)), *tree}
        if len(tree) > MOST_PROCESSES:
            return f"It reached the limit of {MOST_PROCESSES} processes."
        most = self._limits.memory
        if all(sum(_memory(each, exact) for each in tree) > most for exact in (False, True)):
            return f"It reached the memory limit of {most // MB:,} MB."
        return None

    def _kill_seen(self) -> None:
        for process in self._seen:
            with suppress(psutil.Error):  # psutil notices when an id has been given out again
                process.kill()


def _order(launch: Launch) -> bytes:
    order = {
        "arguments": launch.arguments,
        "folder": launch.folder and str(launch.folder),
        "feed": launch.feed.hex(),
        "largest_file": launch.largest_file,
        "afterwards": launch.afterwards,
        "privileged": bool(launch.sudo),
    }
    return json.dumps(order).encode() + b"\n"


def _memory(process: psutil.Process, exact: bool) -> int:
    """The quick figure counts a page once for each process that shares it."""
    used = 0
    with suppress(psutil.Error):
        used = process.memory_info().rss
        if exact:
            used = getattr(process.memory_full_info(), "pss", used)
    return used


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
