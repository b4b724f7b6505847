"""Which models may answer for a job, and getting one ready, embedded or on a server."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import httpx2

from kith.core.events import Progress
from kith.core.prompt import Prompt
from kith.models import catalogue, exchange, probe
from kith.models.consent import RELAY, Consents, place_of
from kith.models.engine import Prefix
from kith.models.engines import Engines
from kith.models.errors import ModelFailed, NoModel, NotOffered, Unreachable
from kith.models.fetching import REPORT_SECONDS, Fetcher
from kith.models.model import Abilities, Endpoint, Model, Stream
from kith.models.prices import price_for
from kith.models.settings import PATIENCE, Api, ModelEntry, ModelJob
from kith.models.shelf import Shelf
from kith.models.weights import Choice, cached_path
from kith.net.check import Purpose, check_leaving
from kith.net.way_out import Bearer, WayOut
from kith.settings.config import Config
from kith.settings.general import LOCAL_ONLY
from kith.store.vault import BLANK, Secret, Vault

TALK = Purpose("talk to a model", chosen=True)
TRUST_SECONDS = 600  # a server may have been restarted with another window


class _Learned(NamedTuple):
    entry: ModelEntry
    can: Abilities
    until: float


class Models:
    def __init__(
        self,
        config: Config,
        vault: Vault,
        way_out: WayOut,
        on_change: Callable[[], None],
        prefix: Prefix,
    ) -> None:
        """Whoever wakes the embedded engine, it is this `prefix` that it keeps computed."""
        self.shelf = Shelf(config, vault, on_change)
        self.consents = Consents(config, on_change)
        self.fetcher = Fetcher(self.shelf, way_out, config, on_change)
        self._config, self._way_out = config, way_out
        self._on_change, self._prefix = on_change, prefix
        self._engines = Engines(self.shelf, config, way_out, prefix)
        self._learned: dict[str, _Learned] = {}

    async def wait_for_one(self, *, may_fetch: bool) -> AsyncIterator[Progress | str]:
        """Ends once a model is in use. Until then it gives progress, and notes for the person."""
        if not self.shelf.active:
            async for news in self._first_model(may_fetch):
                yield news

    def line_up(self, job: ModelJob, *, private: bool, first: str | None = None) -> list[str]:
        """The models to try for a job, in order. `first` is one that the person just named."""
        shelf = self.shelf
        if first:
            shelf.entry(first)
            if private and not shelf.is_local(first):
                raise NoModel(f"A private conversation cannot use {first}. Pick a local model.")
            return [first]

        names = [shelf.for_job(job, private=private)]
        for name in shelf.fallbacks:
            leaves = shelf.is_local(names[-1]) and not shelf.is_local(name)
            if name not in names and (not leaves or (shelf.may_leave and not private)):
                names.append(name)
        return names

    def delay(self, name: str) -> Progress | None:
        """Why opening a model will take a while, if it will."""
        if not self.shelf.entry(name).file:
            return None
        if not (engine := self._engines.of(name)).is_warm:
            return Progress(text="Loading the model")
        if engine.is_busy:
            return Progress(text="Waiting for the model to finish another reply")
        return None

    async def open(self, name: str) -> Model:
        entry = self.shelf.entry(name)
        price = price_for(self._config, name, entry, is_local=self.shelf.is_local(name))
        if entry.file:
            engine = self._engines.of(name)
            self._learn(name, entry, can := await self._engines.warm(name))
            return Model(name, can, partial(engine.stream, self._prefix), price=price)

        check = partial(self._check_allowed, name, entry)
        check()
        endpoint = self._endpoint(name)
        can = await self._server_abilities(name, entry, endpoint)
        endpoint = replace(
            endpoint, keep_alive=can.keep_alive, window=can.window, longest_reply=can.longest_reply
        )
        return Model(
            name,
            can,
            partial(_stream, endpoint, self.shelf.key(name), check),
            endpoint.identity,
            place=place_of(entry),
            may_recall=self.consents.covers_memory(entry),
            price=price,
        )

    def _check_allowed(self, name: str, entry: ModelEntry) -> None:
        if entry.is_relayed:
            check_leaving(RELAY, TALK, self._config.get(LOCAL_ONLY))
        self.consents.require(name, entry)

    def known_abilities(self, name: str) -> Abilities | None:
        learned = self._learned.get(name)
        return learned.can if learned and learned.entry == self.shelf.entry(name) else None

    def _endpoint(self, name: str) -> Endpoint:
        entry = self.shelf.entry(name)
        url = probe.base_url(entry.url or "")
        return Endpoint(
            self._way_out.client(TALK),
            url,
            _auth(self.shelf.key(name), entry.api),
            title=f"The model {name} at {httpx2.URL(url).netloc.decode()}",
            model=entry.model,
            api=entry.api,
            patience=self._config.get(PATIENCE),
        )

    async def models_at(
        self, url: str, key: Secret | None = None, api: Api = "openai"
    ) -> list[str]:
        title = f"The server at {httpx2.URL(url).netloc.decode()}"
        with _never_quoting(key):
            return await probe.model_ids(
                Endpoint(self._way_out.client(TALK), url, _auth(key, api), title, api=api)
            )

    async def check_server(self, name: str) -> None:
        with _never_quoting(self.shelf.key(name)):
            await probe.model_ids(self._endpoint(name))

    async def close(self) -> None:
        await self.fetcher.cancel()
        await self._engines.close()

    async def _first_model(self, may_fetch: bool) -> AsyncIterator[Progress | str]:
        if not (fetch := self.fetcher.running):
            if self.shelf.entries:
                raise NoModel("No model is in use. Pick one, or run: kith model use NAME")
            if not may_fetch:
                raise NoModel("Kith needs a model to answer that. Pick one to go on.")
            row = catalogue.best_here()
            fetch = self.fetcher.start(Choice.of(row))
            size = catalogue.size_in_words(row.size)
            cost = "already downloaded" if cached_path(row).exists() else f"a {size} download"
            yield f"No model was set, so Kith is taking the recommended one, {row.label} ({cost})."

        told = None
        while True:
            if fetch.note != told and (told := fetch.note):
                yield told
            if fetch.task.done():
                break
            yield fetch.progress
            await asyncio.wait([fetch.task], timeout=REPORT_SECONDS)
        if fetch.error:
            raise fetch.error
        fetch.task.result()

    async def _server_abilities(self, name: str, entry: ModelEntry, at: Endpoint) -> Abilities:
        known = self.known_abilities(name)
        if known and time.monotonic() < self._learned[name].until:
            return known
        try:
            can, trusted_for = await probe.abilities(at), TRUST_SECONDS
        except Unreachable:
            raise
        except ModelFailed as error:  # many servers only chat; chat will report a real fault
            can = known or probe.assumed(at)
            trusted_for = TRUST_SECONDS if isinstance(error, NotOffered) else 0
        can.window = entry.window or can.window
        self._learn(name, entry, can, trusted_for)
        return can

    def _learn(self, name: str, entry: ModelEntry, can: Abilities, seconds: int = 0) -> None:
        is_news = self.known_abilities(name) != can
        self._learned[name] = _Learned(entry, can, time.monotonic() + seconds)
        if is_news:
            self._on_change()


def _auth(key: Secret | None, api: Api) -> Bearer:
    return Bearer(key, "x-api-key") if api == "anthropic" else Bearer(key)


async def _stream(
    endpoint: Endpoint, key: Secret | None, check_allowed: Callable[[], None], prompt: Prompt
) -> Stream:
    check_allowed()  # a turn keeps its model open, and consent can be withdrawn between two rounds
    with _never_quoting(key):
        async with aclosing(exchange.stream(endpoint, prompt)) as items:
            async for item in items:
                yield item


@contextmanager
def _never_quoting(key: Secret | None) -> Iterator[None]:
    """Some servers quote a wrong key back in their error."""
    try:
        yield
    except ModelFailed as error:
        if not key or len(key.value) < 8:
            raise
        raise type(error)(str(error).replace(key.value, BLANK)) from None
