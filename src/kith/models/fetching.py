"""Fetching a local model, one at a time, and falling back to the starter if the hub refuses."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from kith.core.errors import Conflict, KithError
from kith.core.events import Progress
from kith.models.catalogue import STARTER
from kith.models.hub import DownloadFailed, Hub, HubRefused, HubUnreachable
from kith.models.probe import ollama_url
from kith.models.pulling import pull
from kith.models.settings import ModelEntry
from kith.models.shelf import Shelf
from kith.models.weights import Choice, cached_path, obtain
from kith.net.check import Blocked
from kith.net.way_out import WayOut
from kith.settings.config import Config
from kith.settings.general import LOCAL_ONLY

REPORT_SECONDS = 0.25


@dataclass
class Fetch:
    """One attempt. It outlives its task, so that a screen can show how it ended."""

    choice: Choice
    progress: Progress
    note: str | None = None
    error: KithError | None = None
    task: asyncio.Task[None] = field(init=False)


class Fetcher:
    def __init__(
        self, shelf: Shelf, way_out: WayOut, config: Config, on_change: Callable[[], None]
    ) -> None:
        self.latest: Fetch | None = None
        self._shelf, self._way_out, self._config = shelf, way_out, config
        self._on_change = on_change
        self._reported = 0.0

    @property
    def running(self) -> Fetch | None:
        return self.latest if self.latest and not self.latest.task.done() else None

    def start(self, choice: Choice) -> Fetch:
        """Begin, or join the same download. The model is put to use once it is whole."""
        if fetch := self.running:
            if fetch.choice != choice:
                raise Conflict(f"{fetch.choice.label} is still downloading. Cancel it first.")
            return fetch
        self.latest = fetch = Fetch(choice, Progress(text=f"Looking for {choice.label}"))
        fetch.task = asyncio.create_task(self._run(fetch))
        fetch.task.add_done_callback(lambda _: self._on_change())
        self._on_change()
        return fetch

    async def cancel(self) -> None:
        if fetch := self.running:
            fetch.error = DownloadFailed("The download was cancelled. Pick a model to go on.")
            fetch.task.cancel()
            await asyncio.wait([fetch.task])
        self.latest = None

    async def _run(self, fetch: Fetch) -> None:
        in_use = self._shelf.active
        try:
            try:
                name = await self._install(fetch, fetch.choice)
            except (HubRefused, HubUnreachable, Blocked) as error:
                if in_use or not _starter_stands_in(fetch.choice, error):
                    raise
                refused = f"Hugging Face refused to hand out {fetch.choice.label}."
                fetch.note = (
                    f"{refused if isinstance(error, HubRefused) else error} Kith is going on with "
                    f"its starter model, {STARTER.label}. {STARTER.about}"
                )
                name = await self._install(fetch, Choice.of(STARTER))
            if self._shelf.active == in_use:  # otherwise the person has picked another since
                await self._shelf.use(name)
        except HubRefused as error:
            fetch.error = HubRefused(f"{error} Check the name, set HF_TOKEN, or pick another.")
        except KithError as error:
            fetch.error = error

    async def _install(self, fetch: Fetch, choice: Choice) -> str:
        def report(progress: Progress) -> None:
            new_stage, fetch.progress = progress.text != fetch.progress.text, progress
            if new_stage or time.monotonic() - self._reported > REPORT_SECONDS:
                self._reported = time.monotonic()
                self._on_change()

        if choice.by_ollama:
            url, local_only = ollama_url(), partial(self._config.get, LOCAL_ONLY)
            await pull(self._way_out, url, choice.label, local_only, report)
            entry = ModelEntry(model=choice.label, url=url, api="ollama")
        else:
            log = self._config.home.engine / "convert.log"
            file = await obtain(choice, Hub(self._way_out), log, report)
            entry = ModelEntry(model=choice.repository or choice.label, file=str(file))

        name, taken = choice.name, self._shelf.entries.get(choice.name)
        if taken and taken.url != entry.url:
            name = f"{name[:53]}-{'ollama' if choice.by_ollama else 'local'}"
        await self._shelf.add(name, entry)
        return name


def _starter_stands_in(choice: Choice, error: KithError) -> bool:
    if choice.row in (None, STARTER):
        return False
    return isinstance(error, HubRefused) or cached_path(STARTER).exists()
