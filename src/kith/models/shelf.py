"""The models that have been added, with their keys, and which of them is in use."""

import asyncio
import re
from collections.abc import Callable

import httpx2

from kith.core.errors import KithError, NotFound
from kith.models.errors import NoModel
from kith.models.probe import base_url
from kith.models.settings import ACTIVE, ADDED, ModelEntry
from kith.net.check import is_this_computer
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

    def entry(self, name: str) -> ModelEntry:
        if name not in self.entries:
            known = ", ".join(self.entries) or "none yet"
            raise NotFound(f"There is no model named {name!r}. Pick one of yours ({known}).")
        return self.entries[name]

    def is_local(self, name: str) -> bool:
        entry = self.entry(name)
        is_here = entry.url is None or is_this_computer(httpx2.URL(base_url(entry.url)).host)
        return is_here and not entry.is_relayed

    def to_talk(self, *, private: bool) -> str:
        """The model in use. For a private conversation, failing that, any on this computer."""
        active = self.active or ""
        if self.is_local(active) or not private:
            return active
        if not (local := list(filter(self.is_local, self.entries))):
            raise NoModel(
                f"A private conversation needs a model on this computer, and {active} is not. "
                "Add one in Settings, or run: kith model get"
            )
        return local[-1]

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

    async def use(self, name: str) -> None:
        self.entry(name)
        await self._change(lambda: self._config.set(ACTIVE, name))

    async def remove(self, name: str) -> None:
        self.entry(name)

        def store() -> None:
            if self.active == name:
                self._config.reset(ACTIVE)
            self._config.set(ADDED, {n: e for n, e in self.entries.items() if n != name})
            self._vault.put(f"model:{name}", None)

        await self._change(store)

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
