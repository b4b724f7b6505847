"""The server's side of a child process."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from kith.core.errors import Unavailable

# A child gets no other variable: the server's environment may hold the person's keys.
_INHERITED = ("PATH", "PYTHON", "LANG", "LC_", "LD_", "DYLD_", "HOME", "TMP", "TEMP", "SYSTEMROOT")
_TUNING = ("OMP_", "OPENBLAS_", "GGML_", "CUDA_")
_LONGEST_REPLY = 64_000_000


class Worker:
    """Runs `module`, which calls `child.serve`. The order goes by pipe, so it may hold a key."""

    def __init__(
        self, title: str, module: str, order: Mapping[str, object], log: Path, idle_seconds: float
    ) -> None:
        self._title, self._module, self._order, self._log = title, module, order, log
        self._idle_seconds = idle_seconds
        self._process: asyncio.subprocess.Process | None = None
        self._result: Any = None
        self._starting, self._asking = asyncio.Lock(), asyncio.Lock()
        self._waking: asyncio.Task[None] | None = None
        self.users = 0
        self._idle: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return self._result is not None and bool(self._process and self._process.returncode is None)

    @asynccontextmanager
    async def use(self) -> AsyncIterator[Any]:
        """Gives the child's answer, starting it first if it is stopped or has died."""
        self.users += 1
        if self._idle:
            self._idle.cancel()
        try:
            async with self._starting:
                if not self.running:
                    await self._start()
            yield self._result
        finally:
            self.users -= 1
            if not self.users:
                self._idle = asyncio.get_running_loop().call_later(self._idle_seconds, self._kill)

    def wake(self) -> None:
        """Start in the background, to be ready for a question. A failure recurs with that."""

        async def start() -> None:
            with suppress(Unavailable, OSError):
                async with self.use():
                    pass

        if not self._waking or self._waking.done():
            self._waking = asyncio.create_task(start())

    async def ask(self, question: object, data: bytes | bytearray, seconds: float) -> Any:
        """One question at a time. Raises TimeoutError if the child needs more than `seconds`."""
        async with self._asking, self.use():
            try:
                async with asyncio.timeout(seconds):
                    reply = await self._exchange(question, data, "working")
            except BaseException:  # or its late reply would be taken for the next question's
                self._kill()
                raise
        return _result_of(reply)

    def retire(self) -> None:
        """Stop as soon as nobody is using it."""
        self._idle_seconds = 0
        if not self.users:
            self._kill()

    async def stop(self) -> None:
        if self._waking and self._waking.cancel():
            await asyncio.wait([self._waking])
        await self._end()

    async def _end(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._kill()
        if self._process:
            await self._process.wait()

    def _kill(self) -> None:
        self._result = None
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()

    async def _start(self) -> None:
        await self._end()
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("wb") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", self._module),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                env={k: v for k, v in os.environ.items() if k.startswith(_INHERITED + _TUNING)},
                limit=_LONGEST_REPLY,
            )
        reply = await self._exchange(self._order, b"", "starting")
        if "error" in reply:
            await self._end()
        self._result = _result_of(reply)

    async def _exchange(self, message: object, data: bytes | bytearray, doing: str) -> Any:
        process = self._process
        assert process
        assert process.stdin
        assert process.stdout
        process.stdin.write(json.dumps([message, len(data)]).encode() + b"\n")
        process.stdin.write(data)

        if not (line := await process.stdout.readline()).endswith(b"\n"):
            raise Unavailable(
                f"{self._title} ended while {doing} (exit code {await process.wait()}). "
                f"The computer may be short of memory; the details are in {self._log}."
            )
        return json.loads(line)


def _result_of(reply: Mapping[str, Any]) -> Any:
    if "error" in reply:
        raise Unavailable(reply["error"])
    return reply["result"]
