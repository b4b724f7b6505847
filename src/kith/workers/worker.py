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


class Worker:
    """Runs `module`, which calls `child.serve`. The order goes by pipe, so it may hold a key."""

    def __init__(
        self, title: str, module: str, order: Mapping[str, object], log: Path, idle_seconds: float
    ) -> None:
        self._title, self._module, self._order, self._log = title, module, order, log
        self._idle_seconds = idle_seconds
        self._process: asyncio.subprocess.Process | None = None
        self._result: Any = None
        self._starting = asyncio.Lock()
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

    def retire(self) -> None:
        """Stop as soon as nobody is using it."""
        self._idle_seconds = 0
        if not self.users:
            self._kill()

    async def stop(self) -> None:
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
        await self.stop()
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("wb") as log:
            self._process = process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", self._module),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                env={k: v for k, v in os.environ.items() if k.startswith(_INHERITED + _TUNING)},
            )
        assert process.stdin
        assert process.stdout
        process.stdin.write(json.dumps(self._order).encode() + b"\n")

        if not (line := await process.stdout.readline()):
            raise Unavailable(
                f"{self._title} ended while starting (exit code {await process.wait()}). "
                f"The computer may be short of memory; the details are in {self._log}."
            )
        answer = json.loads(line)
        if "error" in answer:
            await self.stop()
            raise Unavailable(answer["error"])
        self._result = answer["result"]
