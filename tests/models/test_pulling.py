"""Downloads by Ollama: a real one with a registry on loopback, and a stand-in for its faults."""

import hashlib
import json

import pytest

from tests.harness.kith import eventually
from tests.harness.local_server import Exchange, LocalServer
from tests.harness.model import Pause
from tests.models.test_probe import ollama  # noqa: F401

LICENCE = b"Free to use. " * 40_000
DIGEST = f"sha256:{hashlib.sha256(LICENCE).hexdigest()}"


class ExchangeWithHead(Exchange):
    do_HEAD = Exchange.do_GET


class Registry(LocalServer):
    """Holds team/tiny: a model that Ollama has, and one more file, which waits for `pause`."""

    def __init__(self, manifest):
        super().__init__()
        self._server.RequestHandlerClass = ExchangeWithHead
        layer = {"mediaType": "application/vnd.ollama.image.license", "digest": DIGEST}
        self.manifest = manifest | {"layers": [*manifest["layers"], layer | {"size": len(LICENCE)}]}
        self.pause = Pause()

    def respond(self, exchange):
        if exchange.path == "/v2/team/tiny/manifests/latest":
            return exchange.answer(self.manifest)
        if exchange.path == "/file":
            self.pause.hold()
            return exchange.answer(LICENCE)
        if exchange.path != f"/v2/team/tiny/blobs/{DIGEST}":
            return exchange.answer({}, 404)
        if exchange.command == "HEAD":
            return exchange.begin(200, {"Content-Length": len(LICENCE)})
        # Ollama takes a file only from another host name than the registry's.
        return exchange.answer(b"", 307, {"Location": f"http://localhost:{self.port}/file"})


def fetch(kith, model):
    kith.call("POST", "/api/models/fetch", {"choice": f"ollama:{model}"})


def outcome(kith):
    return eventually(lambda: not (view := kith.get("/api/models"))["fetching"] and view)


def test_a_real_ollama_downloads_with_progress_and_can_be_cancelled(ollama, home, tmp_path):  # noqa: F811
    manifest = json.loads(next(tmp_path.glob("ollama/manifests/**/latest")).read_text())
    with Registry(manifest) as registry, home.running() as kith:
        team = f"127.0.0.1:{registry.port}/team"
        fetch(kith, f"{team}/missing")
        assert "could not download" in outcome(kith)["error"]

        def bytes_left():
            progress = kith.get("/api/models")["fetching"]["progress"]
            return progress["total"] and progress["total"] - progress["done"]

        fetch(kith, f"{team}/tiny")
        eventually(lambda: bytes_left() == len(LICENCE))
        kith.call("DELETE", "/api/models/fetch")
        assert [row["name"] for row in outcome(kith)["models"]] == ["starter"]

        registry.pause.release()
        row = home.json("model", "get", f"ollama:{team}/tiny")
        assert (row["name"], row["local"], row["active"]) == ("tiny", True, True)
        assert kith.ask("Hello").entries("reply")[0]["model"] == "tiny"


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        (b'{"status": "pulling manifest"}\n', "stopped before qwen3:4b was whole"),
        (b'{"digest": "a", "total": 9}\n{"error": "no space left"}\n', "no space left"),
        (b"<html>", "did not answer as Ollama does"),
    ],
)
def test_a_download_that_does_not_end_in_success_adds_nothing(home, monkeypatch, lines, error):
    with LocalServer(lambda exchange: exchange.answer(lines)) as server, home.running() as kith:
        monkeypatch.setenv("OLLAMA_HOST", server.origin)
        fetch(kith, "qwen3:4b")
        view = outcome(kith)
    assert (error in view["error"], view["models"]) == (True, [])
    assert json.loads(server.seen[0].body) == {"model": "qwen3:4b", "insecure": False}


def test_ollama_is_not_asked_while_nothing_may_leave_this_computer(kith, model, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", model.origin)
    kith.set("privacy.local_only", True)
    fetch(kith, "qwen3")
    assert ("Nothing leaves this computer" in outcome(kith)["error"], model.seen) == (True, [])


def test_a_missing_ollama_and_a_bad_name_are_each_named(kith):
    fetch(kith, "qwen3")
    assert "No Ollama answers" in outcome(kith)["error"]
    refusal = kith.http.post("/api/models/fetch", json={"choice": "ollama:two words"})
    assert "not Ollama's name" in refusal.text
