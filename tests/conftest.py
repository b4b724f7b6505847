"""Every test gets a user folder, a home and a cache of its own, and no service of this computer."""

import os
import socket
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from kith.sandbox.choice import has_sandbox
from kith.store.home import cache_folder
from tests.harness.hub import StandInHub
from tests.harness.kith import ScratchHome
from tests.harness.model import ScriptedModel
from tests.harness.web import StandInWeb

SHARED = Path(__file__).parents[2] / "shared"
REAL_CACHE = cache_folder()
REAL_HUB = os.environ.get("HF_ENDPOINT", "")

settings.register_profile(
    "kith", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("kith")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs everything, so there a skip is a failure. Only outside files may be absent."""
    report = yield
    if report.skipped and os.environ.get("CI") and "shared" not in item.fixturenames:
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the recorded files in ../shared")
    return SHARED


@pytest.fixture
def dead_url():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture
def web():
    with StandInWeb() as stand_in:
        yield stand_in


@pytest.fixture
def home(tmp_path, monkeypatch, dead_url, web):
    scratch = ScratchHome(tmp_path.resolve() / "home", tmp_path.resolve() / "user", web)
    for name, value in {
        "KITH_HOME": scratch.path,
        "KITH_CACHE": tmp_path / "cache",
        "HOME": scratch.user,
        "USERPROFILE": scratch.user,
        "HF_ENDPOINT": dead_url,
        "OLLAMA_HOST": dead_url,
    }.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.delenv("KITH_COMMAND", raising=False)
    return scratch


@pytest.fixture
def sandbox():
    if not has_sandbox():
        pytest.skip("needs a sandbox, such as bubblewrap")


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def hub(home, monkeypatch):
    with StandInHub() as stand_in:
        monkeypatch.setenv("HF_ENDPOINT", stand_in.origin)
        yield stand_in
        if stand_in.pause:
            stand_in.pause.release()


@pytest.fixture
def kith(home, model):
    """A running Kith that talks with the scripted model."""
    with home.running() as running:
        running.use(model)
        yield running


@pytest.fixture
def starter(home, monkeypatch):
    """The real starter model's file, in use in `home`. It is downloaded once, to the real cache."""
    monkeypatch.setenv("KITH_CACHE", str(REAL_CACHE))
    with monkeypatch.context() as online:
        online.setenv("HF_ENDPOINT", REAL_HUB)
        fetched = home.run("model", "get", "starter")
    if "Hugging Face refused" in fetched.stderr or "cannot be reached" in fetched.stderr:
        pytest.skip("needs huggingface.co, for the starter model")
    assert fetched.returncode == 0, fetched.stderr
    return next(REAL_CACHE.glob("models/*SmolLM2-135M*/*.gguf"))
