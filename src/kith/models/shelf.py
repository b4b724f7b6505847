"""The models that have been added, with their keys, and which of them does what."""

import asyncio
import re
from collections.abc import Callable, Sequence

from kith.core.errors import Conflict, KithError, NotFound
from kith.models.consent import place_of, recipients
from kith.models.errors import NoModel
from kith.models.settings import (
    ACTIVE,
    ADDED,
    FALLBACKS,
    JOBS,
    MAY_LEAVE,
    ModelEntry,
    ModelJob,
    OwnJob,
)
from kith.net.way_out import origin_of
from kith.settings.config import Config
from kith.store.vault import Secret, Vault


class Shelf:
    def __init__(self, config: Config, vault: Vault, on_change: Callable[[], None]) -> None:
        self._config, self._vault, self._on_change = config, vault, on_change
        self._changing = asyncio.Lock()

    @property
    def entries(self) -> dict[str, ModelEntry]:
        return self._config.get(ADDED)

    @property
    def active(self) -> str | None:
        """With none picked, there is none: words never go to a model that nobody chose."""
        return self._config.get(ACTIVE) or None

    @property
    def jobs(self) -> dict[OwnJob, str]:
        return self._config.get(JOBS)

    @property
    def fallbacks(self) -> list[str]:
        return [name for name in self._config.get(FALLBACKS) if name in self.entries]

    @property
    def may_leave(self) -> bool:
        return self._config.get(MAY_LEAVE)

    def entry(self, name: str) -> ModelEntry:
        if name not in self.entries:
            known = ", ".join(self.entries) or "none yet"
            raise NotFound(f"There is no model named {name!r}. Pick one of yours ({known}).")
        return self.entries[name]

    def is_local(self, name: str) -> bool:
        return not recipients(self.entry(name))

    def chosen_for(self, job: ModelJob) -> str | None:
        return self.active if job == "talking" else self.jobs.get(job)

    def for_job(self, job: ModelJob, *, private: bool) -> str:
        """In private, a job whose model is elsewhere goes to the likeliest one on this computer."""
        if not (name := self.chosen_for(job) or self.active):
            raise NoModel("No model is in use. Pick one, or run: kith model use NAME")
        if self.is_local(name) or not private:
            return name
        for other in (self.active, *self.fallbacks, *reversed(self.entries)):
            if other in self.entries and self.is_local(other):
                return other
        raise NoModel(
            f"A private conversation needs a model on this computer, and {name} is not. "
            "Add one in Settings, or run: kith model get"
        )

    def key(self, name: str) -> Secret | None:
        return self._vault.get(f"model:{name}")

    async def add(self, name: str, entry: ModelEntry, key: str | None = None) -> None:
        """Adding a name again replaces it. It is put to use if no other model is."""
        if not re.fullmatch(r"\w[\w.:-]{0,59}", name):
            raise KithError(
                f"{name!r:.80} cannot name a model. Use up to 60 letters, digits, dots and dashes."
            )

        def store() -> None:
            self._vault.put(f"model:{name}", secret_for(entry.url, key))
            self._config.set(ADDED, {**self.entries, name: entry})
            if self.active not in self.entries:
                self._config.set(ACTIVE, name)

        await self._change(store)

    async def use(self, name: str, job: ModelJob = "talking") -> None:
        def store() -> None:
            self.entry(name)
            if job == "talking":
                self._config.set(ACTIVE, name)
            else:
                self._config.set(JOBS, {**self.jobs, job: name})

        await self._change(store)

    async def reset(self, job: OwnJob) -> None:
        """Leave a job to the talking model."""
        await self._change(lambda: self._drop_jobs([job]))

    async def fall_back_on(self, names: Sequence[str], *, may_leave: bool) -> None:
        def store() -> None:
            for name in names:
                self.entry(name)
            self._config.set(FALLBACKS, list(dict.fromkeys(names)))
            self._config.set(MAY_LEAVE, may_leave)

        await self._change(store)

    async def remove(self, name: str) -> list[OwnJob]:
        """Gives the jobs that it had, which the talking model does from now on."""
        held = [job for job, holder in self.jobs.items() if holder == name]
        talker = self.entries.get(self.active or "")
        if self.is_local(name) and held and talker and (place := place_of(talker)):
            raise Conflict(
                f"Without {name}, its job ({held[0]}) would leave this computer and go to {place}. "
                f"Give that job another model first, or to allow it: kith model reset {held[0]}"
            )

        def store() -> None:
            if self.active == name:
                self._config.reset(ACTIVE)
            self._drop_jobs(held)
            self._config.set(FALLBACKS, [other for other in self.fallbacks if other != name])
            self._config.set(ADDED, {n: e for n, e in self.entries.items() if n != name})
            self._vault.put(f"model:{name}", None)

        await self._change(store)
        return held

    def _drop_jobs(self, jobs: Sequence[OwnJob]) -> None:
        self._config.set(JOBS, {job: name for job, name in self.jobs.items() if job not in jobs})

    async def _change(self, store: Callable[[], None]) -> None:
        async with self._changing:
            await asyncio.to_thread(store)
        self._on_change()


def secret_for(url: str | None, key: str | None) -> Secret | None:
    if not url or not (key := (key or "").strip()):
        return None
    if not (key.isascii() and key.isprintable()):
        raise KithError("That key holds a character that no key has. Copy it again.")
    return Secret(key, origin_of(url))
