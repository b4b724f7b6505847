"""Who gets the words that a model is sent, and what the person has agreed to for each."""

import asyncio
from collections.abc import Callable
from functools import lru_cache

import httpx2

from kith.core.entries import now
from kith.models.errors import NoConsent
from kith.models.probe import base_url
from kith.models.providers import label_for
from kith.models.settings import CONSENTS, Consent, ModelEntry
from kith.net.check import is_this_computer
from kith.settings.config import Config

RELAY = "ollama.com"


def recipients(entry: ModelEntry) -> tuple[str, ...]:
    """The hosts other than this computer that a request reaches."""
    return _hosts(entry.url, entry.is_relayed) if entry.url else ()


def place_of(entry: ModelEntry) -> str | None:
    return " and ".join(map(label_for, recipients(entry))) or None


@lru_cache(maxsize=256)  # asked several times in every turn
def _hosts(url: str, is_relayed: bool) -> tuple[str, ...]:
    host = httpx2.URL(base_url(url)).host
    reached = dict.fromkeys([host, RELAY] if is_relayed else [host])
    return tuple(each for each in reached if not is_this_computer(each))


class Consents:
    def __init__(self, config: Config, on_change: Callable[[], None]) -> None:
        self._config, self._on_change = config, on_change

    @property
    def given(self) -> dict[str, Consent]:
        return self._config.get(CONSENTS)

    def missing(self, entry: ModelEntry) -> list[str]:
        return [host for host in recipients(entry) if host not in self.given]

    def covers_memory(self, entry: ModelEntry) -> bool:
        return all(host in self.given and self.given[host].memory for host in recipients(entry))

    def require(self, name: str, entry: ModelEntry) -> None:
        if hosts := self.missing(entry):
            raise NoConsent(
                f"Nothing was sent to {name}, because you have not agreed that "
                f"{label_for(hosts[0])} gets what you say. Agree in Settings, Models, "
                f"or run: kith model consent {hosts[0]}"
            )

    async def give(self, host: str, *, memory: bool | None = None) -> None:
        """A consent that stands keeps its date. `memory`, if left out, stays as it is."""

        def with_it(given: dict[str, Consent]) -> dict[str, Consent]:
            before = given.get(host) or Consent(talk=now())
            since = (before.memory or now()) if memory else None
            after = before if memory is None else Consent(talk=before.talk, memory=since)
            return {**given, host: after}

        await self._change(with_it)

    async def withdraw(self, host: str) -> None:
        await self._change(lambda given: {h: each for h, each in given.items() if h != host})

    async def _change(self, change: Callable[[dict[str, Consent]], dict[str, Consent]]) -> None:
        await asyncio.to_thread(self._config.update, CONSENTS, change)
        self._on_change()
