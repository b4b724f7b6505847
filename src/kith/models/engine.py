"""The embedded engine: one local model in a child process, with the prompt's prefix computed."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

import httpx2
from pydantic_core import to_json

from kith.core.errors import KithError
from kith.core.prompt import Prompt, Speech
from kith.core.sequences import shared_start
from kith.models import exchange, probe
from kith.models.catalogue import row_for
from kith.models.errors import CutOff, ModelFailed
from kith.models.model import Abilities, Endpoint, Stream
from kith.models.settings import ModelEntry
from kith.models.weights import check_gguf
from kith.net.check import Purpose
from kith.net.way_out import Bearer, WayOut
from kith.store.home import Home
from kith.store.vault import Secret
from kith.workers.worker import Worker

ENGINE = Purpose("talk to the local model", chosen=True)
MODULE = "kith.models.engine_process"
WINDOW = 8192
LONGEST_REPLY = 2048
PATIENCE_SECONDS = 1800  # a full window on a slow processor, with nothing computed yet

Prefix = Callable[[bool], Prompt]  # given whether the model can call tools


def state_pattern(file: str) -> str:
    """The name of a model's saved prefix. The star stands for what the prefix says."""
    return f"prefix-{_digest(file)}-*.bin"


def _digest(*parts: object) -> str:
    return hashlib.sha256(to_json(parts)).hexdigest()[:16]


class Engine:
    def __init__(self, entry: ModelEntry, home: Home, way_out: WayOut, idle_seconds: int) -> None:
        self.entry = entry
        self.can: Abilities | None = None
        self._file = Path(entry.file or "")
        self._states = home.engine
        self._client = way_out.client(ENGINE)
        self._key = secrets.token_urlsafe(32)
        self._primed: str | None = None  # the address of the process that has the prefix
        self._priming = asyncio.Lock()
        self._saved: dict[str, str] | None = None  # names the file that holds the prefix
        self._saved_rules = self._slot_rules = ""
        self._openings: set[int] = set()  # of the conversations that this process has computed
        order = {
            "file": entry.file,
            "key": self._key,
            "window": entry.window or WINDOW,
            "states": str(home.engine),
        }
        log = home.engine / f"engine-{_digest(entry.file)}.log"
        self.worker = Worker("The local model engine", MODULE, order, log, idle_seconds)

    @property
    def is_warm(self) -> bool:
        return self.worker.running and self._primed is not None

    @property
    def is_busy(self) -> bool:
        """It writes one reply at a time."""
        return self.worker.users > 0

    async def warm(self, prefix: Prefix) -> Abilities:
        async with self._open(prefix):
            assert self.can
            return self.can

    async def stream(self, prefix: Prefix, prompt: Prompt) -> Stream:
        """If the process dies before the first word, a new one gets the request, once."""
        may_repeat = True
        while True:
            try:
                async with self._open(prefix) as endpoint:
                    await self._regain_prefix(endpoint, prompt)
                    async with aclosing(exchange.stream(endpoint, prompt)) as items:
                        async for item in items:
                            may_repeat = False
                            yield item
                return
            except CutOff:
                await self.worker.stop()
                if not may_repeat:
                    raise
                may_repeat = False

    @asynccontextmanager
    async def _open(self, prefix: Prefix) -> AsyncIterator[Endpoint]:
        async with AsyncExitStack() as stack:
            try:
                if not self.worker.running:
                    self._primed = None
                    await asyncio.to_thread(check_gguf, self._file)
                address = await stack.enter_async_context(self.worker.use())
            except KithError as error:  # as a model's failure, it lets a fallback take over
                raise ModelFailed(str(error)) from error
            endpoint = self._endpoint(address)
            async with self._priming:
                if self._primed != address:
                    self.can = await probe.llama_abilities(endpoint)
                    await self._prime(endpoint, prefix(self.can.tools))
                    self._primed = address
            yield endpoint

    def _endpoint(self, address: str) -> Endpoint:
        row = row_for(self.entry.model)
        return Endpoint(
            self._client,
            f"{address}/v1",
            Bearer(Secret(self._key, address)),
            title="The local model",
            patience=PATIENCE_SECONDS,
            extra={
                "max_tokens": LONGEST_REPLY,
                "chat_template_kwargs": {"enable_thinking": False},
                **(row.sampling if row else {}),
            },
        )

    async def _prime(self, endpoint: Endpoint, prefix: Prompt) -> None:
        """Restore the computed prefix from disk, or compute it and save it there.

        This runs on a new process before any conversation, so nothing else can be in the file.
        """
        self._saved, self._openings = None, set()
        self._saved_rules = self._slot_rules = prefix.rules
        try:
            text = await self._rendered(endpoint, prefix)
            stat = await asyncio.to_thread(self._file.stat)
            identity = _digest(stat.st_size, stat.st_mtime_ns, text)
            state = {"filename": state_pattern(self.entry.file or "").replace("*", identity)}
            try:
                await self._post(endpoint, "/slots/0?action=restore", state)
            except httpx2.HTTPStatusError:  # not there, or written by another engine version
                await self._post(endpoint, "/completion", {"prompt": text, "n_predict": 0})
                await asyncio.to_thread(self._clear_states)
                await self._post(endpoint, "/slots/0?action=save", state)
            self._saved = state
        except httpx2.HTTPError:
            logging.getLogger(__name__).exception("The prefix was not kept; replies start slower")

    async def _regain_prefix(self, endpoint: Endpoint, prompt: Prompt) -> None:
        """A title or a summary has other rules, which push the prefix out of the one slot.

        llama.cpp brings back by itself a conversation that it has computed, but only into a slot
        that holds nothing like it. So the prefix is restored for other conversations alone.
        """
        first_words = takewhile(lambda speech: speech.role == "user", prompt.history)
        opening = hash(tuple(speech.text for speech in first_words))
        is_known, before = opening in self._openings, self._slot_rules
        self._openings.add(opening)
        self._slot_rules = rules = prompt.rules
        if is_known or rules == before or not self._saved:
            return
        if shared_start(rules, self._saved_rules) > shared_start(rules, before):
            with suppress(httpx2.HTTPError):  # it is computed again instead
                await self._post(endpoint, "/slots/0?action=restore", self._saved)

    async def _rendered(self, endpoint: Endpoint, prefix: Prompt) -> str:
        """What the model's own template puts before the first message, whatever that says."""
        texts: list[str] = []
        for opening in ("a", "b"):
            body = exchange.wire_for("openai").request(
                endpoint, replace(prefix, history=(Speech("user", opening),))
            )
            del body["stream_options"]
            rendered = await self._post(endpoint, "/apply-template", {**body, **endpoint.extra})
            texts.append(rendered["prompt"])
        return texts[0][: shared_start(*texts)]

    async def _post(self, endpoint: Endpoint, route: str, body: object) -> Any:
        response = await endpoint.client.post(
            endpoint.root + route,
            content=to_json(body),
            headers=endpoint.headers,
            auth=endpoint.auth,
            timeout=endpoint.patience,
        )
        return response.raise_for_status().json()

    def _clear_states(self) -> None:
        for state in self._states.glob(state_pattern(self.entry.file or "")):
            state.unlink(missing_ok=True)
