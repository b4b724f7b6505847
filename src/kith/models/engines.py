"""One engine for each embedded model, and which of them stay loaded."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kith.models.engine import Engine, Prefix, state_pattern
from kith.models.model import Abilities
from kith.models.settings import IDLE
from kith.models.shelf import Shelf
from kith.net.way_out import WayOut
from kith.settings.config import Config

BEYOND_WEIGHTS = 2_000_000_000  # bytes for a full window, and for other conversations' prompts


class Engines:
    def __init__(self, shelf: Shelf, config: Config, way_out: WayOut, prefix: Prefix) -> None:
        self._shelf, self._config, self._way_out, self._prefix = shelf, config, way_out, prefix
        self._engines: dict[str, Engine] = {}

    def of(self, name: str) -> Engine:
        entry, engine = self._shelf.entry(name), self._engines.get(name)
        if not engine or engine.entry != entry:
            if engine:
                engine.worker.retire()
            engine = Engine(entry, self._config.home, self._way_out, self._config.get(IDLE))
            self._engines[name] = engine
        return engine

    async def warm(self, name: str) -> Abilities:
        engine = self.of(name)
        if not engine.worker.running:
            await self._make_room(engine)
            files = [entry.file for entry in self._shelf.entries.values() if entry.file]
            await asyncio.to_thread(self._drop_states_but, files)
        return await engine.warm(self._prefix)

    async def close(self) -> None:
        for engine in list(self._engines.values()):
            await engine.worker.stop()

    async def _make_room(self, wanted: Engine) -> None:
        """A model with a job stays if there is memory for both. One that is writing always does."""
        loaded = {name: each for name, each in self._engines.items() if each.worker.running}
        fits = bool(loaded) and await asyncio.to_thread(_fits, wanted.entry.file or "")
        working = {self._shelf.active, *self._shelf.jobs.values()}
        for name, engine in loaded.items():
            if not engine.is_busy and not (fits and name in working):
                await engine.worker.stop()

    def _drop_states_but(self, files: Iterable[str]) -> None:
        kept = [state_pattern(file) for file in files]
        for state in self._config.home.engine.glob("prefix-*.bin"):
            if not any(map(state.match, kept)):
                state.unlink(missing_ok=True)


def _fits(file: str) -> bool:
    import psutil

    with suppress(OSError):
        return psutil.virtual_memory().available > Path(file).stat().st_size + BEYOND_WEIGHTS
    return True  # the engine will say that the file is gone, and load nothing
