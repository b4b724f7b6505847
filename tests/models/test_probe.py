"""Addresses, and what real servers say of their models."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress

import httpx2
import pytest

from kith.core.errors import KithError
from kith.core.prompt import Prompt, Speech
from kith.models import engine
from kith.models.errors import Overflow
from kith.models.exchange import stream
from kith.models.model import Endpoint
from kith.models.probe import base_url
from kith.net.listen import listen
from tests.harness.kith import eventually, http_client


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:8080", "http://localhost:8080/v1"),
        (" http://127.0.0.1:8080/v1/ ", "http://127.0.0.1:8080/v1"),
        ("HTTPS://Models.example/api/v1/chat/completions", "https://models.example/api/v1"),
        ("models.example/v1", "https://models.example/v1"),
        ("http://[::1]:8080", "http://[::1]:8080/v1"),
    ],
)
def test_an_address_is_read_as_people_paste_it(typed, url):
    assert base_url(typed) == url


@pytest.mark.parametrize(
    "typed",
    ["ftp://a.example", "http://", "two words", "a:port", "a:70000", "https://me:key@a.example"],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(KithError) as failure:
        base_url(typed)
    assert "me:key" not in str(failure.value)


def test_a_real_llama_cpp_server_is_asked_for_its_window_and_tools(starter, home, tmp_path):
    order = {"file": str(starter), "key": "its-key", "window": 2048, "states": str(tmp_path)}
    command = [sys.executable, "-m", engine.MODULE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(json.dumps([order, 0]).encode() + b"\n")
        server.stdin.flush()
        url = json.loads(server.stdout.readline())["result"]
        with home.running() as kith:
            kith.call("POST", "/api/models", {"name": "a", "url": url, "model": "a"})
            kith.call("POST", "/api/models/a/use")
            assert kith.ask("hi").error["error"] == "wrong_key"

            body = {"name": "a", "url": url, "model": "a", "key": "its-key"}
            kith.call("POST", "/api/models", body)
            trials = [kith.call("POST", "/api/models/a/test")]
            for api in ("anthropic", "responses"):
                kith.call("POST", "/api/models", body | {"api": api})
                trials.append(kith.call("POST", "/api/models/a/test"))
    assert [(trial["tools"], trial["window"]) for trial in trials] == [(False, 2048)] * 3


@pytest.fixture
def ollama(starter, tmp_path, monkeypatch):
    if not shutil.which("ollama"):
        pytest.skip("needs the ollama server on PATH")
    with listen("127.0.0.1", 0) as free:
        url = f"http://127.0.0.1:{free.getsockname()[1]}"
    monkeypatch.setenv("OLLAMA_HOST", url)
    options = [
        f"PARAMETER {option}" for option in ("num_ctx 2048", "temperature 0", "num_predict 40")
    ]
    (tmp_path / "Modelfile").write_text("\n".join([f"FROM {starter}", *options]))

    def answers():
        with suppress(httpx2.HTTPError), http_client(url) as http:
            return http.get("/").is_success

    env = os.environ | {"OLLAMA_MODELS": str(tmp_path / "ollama"), "OLLAMA_NO_CLOUD": "1"}
    with subprocess.Popen(["ollama", "serve"], env=env, stderr=subprocess.DEVNULL) as server:
        try:
            eventually(answers)
            subprocess.run(["ollama", "create", "tiny"], cwd=tmp_path, check=True)
            yield url
        finally:
            server.terminate()


def test_a_real_ollama_is_found_and_its_model_is_sent_no_tools(ollama, home):
    with home.running() as kith:
        found = kith.get("/api/models/offer")["ollama"]
        assert found == {"url": f"{ollama}/v1", "models": ["tiny:latest"]}
        kith.call("POST", "/api/models", {"name": "tiny", "url": ollama, "model": "tiny:latest"})

        trial = kith.call("POST", "/api/models/tiny/test")
        assert (trial["tools"], trial["window"]) == (False, 2048)
        kith.call("POST", "/api/models/tiny/use")
        told = kith.ask("What is the capital of France? Answer in one word.")
        assert (told.outcome, bool(told.text)) == ("done", True)


def test_a_real_ollama_answers_in_each_format_and_takes_the_window(ollama, home):
    with home.running() as kith, http_client(ollama) as server:
        answers = set()
        for api in ("openai", "responses", "anthropic", "ollama"):
            body = {"name": "tiny", "url": ollama, "model": "tiny", "api": api}
            kith.call("POST", "/api/models", body)
            kith.call("POST", "/api/models/tiny/use")
            told = kith.ask("What is the capital of France?")
            answers.add((told.outcome, bool(told.entries("reply")[0]["usage"]["input"])))
            assert kith.ask("And of Spain?", told.conversation).text
        assert answers == {("done", True)}

        kith.call("POST", "/api/models", body | {"window": 1024})
        assert kith.ask("Hello").text
        assert server.get("/api/ps").json()["models"][0]["context_length"] == 1024


def test_a_real_ollama_refuses_what_it_would_have_cut_unseen(ollama):
    async def overflow():
        async with httpx2.AsyncClient(trust_env=False) as client:
            at = Endpoint(
                client, ollama, httpx2.Auth(), "Ollama", "tiny", api="ollama", window=1024
            )
            return [
                item async for item in stream(at, Prompt("", history=(Speech("user", "7" * 3000),)))
            ]

    with pytest.raises(Overflow):
        asyncio.run(overflow())
