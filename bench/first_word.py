"""The first word from the real starter model: through Kith, and for each assistant's request."""

import asyncio
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import httpx2

from bench import BenchError
from bench.assistants import Assistant, Kith, new_conversation
from bench.client import ask_over_http
from bench.figures import Samples, compact, hi_request
from bench.mock_model import Json, text_of
from bench.report import cell, heading, line
from kith.models.catalogue import STARTER
from kith.models.engine import MODULE, WINDOW
from kith.models.weights import cached_path
from kith.store.home import cache_folder
from kith.workers.worker import Worker

ROUNDS = 3


def fetch_starter() -> None:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "kith", "model", "get", "starter"]
        env = {**os.environ, "KITH_HOME": home}
        if subprocess.run(command, env=env, stdout=sys.stderr).returncode:
            raise BenchError("The starter model could not be fetched, for the reason above.")


def table(kith: Kith, peers: list[Assistant]) -> Iterator[str]:
    requests = {assistant.name: hi_request(assistant) for assistant in (kith, *peers)}
    yield heading('First word for "hi"', "Prompt tokens", "Cold", "After a restart", "Warm")
    yield line("Kith, from `kith start`", "", *(cell(s, "s") for s in _through_kith(kith)))

    for shape, title in ((_without_tools, "without tools"), (_with_tools, "tools written out")):
        for name, request in requests.items():
            cells = asyncio.run(_on_bare_engine(shape(request), kith.home / "bare-engine"))
            yield line(f"Engine alone: {name}'s request, {title}", *cells)


def _through_kith(kith: Kith) -> list[Samples]:
    kith.env["KITH_CACHE"], kith.marker = str(cache_folder()), ""
    kith.run("model", "get", "starter")
    kith.run("model", "use", "starter")
    saved = Path(kith.env["KITH_HOME"], "engine")

    cold, restarted, warm = [], [], []
    for _ in range(ROUNDS):
        if saved.exists():
            shutil.rmtree(saved)
        with kith.serving() as server:
            cold.append(server.seconds_to_first_word)
        with kith.serving() as server:
            restarted.append(server.seconds_to_first_word)
            warm.append(kith.ask("hello", new_conversation()).wait)
    return [cold, restarted, warm]


def _without_tools(request: Json) -> list[Json]:
    """What the starter reads of a request: its chat template leaves tools out."""
    return [{"role": m["role"], "content": text_of(m)} for m in request["messages"]]


def _with_tools(request: Json) -> list[Json]:
    """About what a model that can call tools reads: their schemas, ahead of the messages."""
    return [{"role": "system", "content": compact(request["tools"])}, *_without_tools(request)]


async def _on_bare_engine(messages: list[Json], folder: Path) -> list[str]:
    """Kith's engine process with Kith's settings, but with no saved prefix to restore."""
    key = secrets.token_urlsafe()
    headers = {"Authorization": f"Bearer {key}"}
    order = {"file": str(cached_path(STARTER)), "key": key, "window": WINDOW, "states": str(folder)}
    engine = Worker("The engine", MODULE, order, folder / "engine.log", idle_seconds=0)
    reworded = [*messages[:-1], {**messages[-1], "content": messages[-1]["content"] + " there"}]

    def wait(address: str, messages: list[Json]) -> float:
        request = {"messages": messages, "max_tokens": 4, "temperature": 0}
        return ask_over_http(urlsplit(address).port or 0, headers, request, marker="").wait

    cold, warm = [], []
    for _ in range(ROUNDS):
        launched = time.perf_counter()
        try:
            async with engine.use() as address:
                loading = time.perf_counter() - launched
                tokens = _count_tokens(address, headers, messages)
                if tokens >= WINDOW:
                    return [f"{tokens:,}", f"does not fit {WINDOW:,} tokens", "", ""]
                cold.append(loading + wait(address, messages))
                warm.append(wait(address, reworded))
        finally:
            await engine.stop()
    return [f"{tokens:,}", cell(cold, "s"), "", cell(warm, "s")]


def _count_tokens(address: str, headers: dict[str, str], messages: list[Json]) -> int:
    with httpx2.Client(base_url=address, headers=headers, trust_env=False) as client:
        rendered = client.post("/apply-template", json={"messages": messages}).raise_for_status()
        counted = client.post("/tokenize", json={"content": rendered.json()["prompt"]})
        return len(counted.raise_for_status().json()["tokens"])
