"""Downloads, against a stand-in hub."""

import random

import pytest

from kith.models import catalogue
from kith.models.catalogue import GB, STARTER
from kith.models.weights import cached_path
from tests.harness.kith import eventually
from tests.harness.model import Pause

WEIGHTS = b"GGUF" + random.Random(1).randbytes(1_000_000)
REPOSITORY = "someone/Tiny-GGUF"


@pytest.fixture(autouse=True)
def no_waits(monkeypatch):
    monkeypatch.setattr("kith.models.hub.RETRY_SECONDS", 0)


def fetch(kith, choice=REPOSITORY):
    kith.call("POST", "/api/models/fetch", {"choice": choice})
    return settled(kith)


def settled(kith):
    return eventually(lambda: not (view := kith.get("/api/models"))["fetching"] and view)


def downloaded(home):
    return {path.name: path.read_bytes() for path in home.path.parent.glob("cache/**/*.gguf")}


@pytest.mark.parametrize(
    ("memory", "cores", "name"),
    [
        (32, 16, "large"),
        (32, 4, "recommended"),
        (8, 8, "recommended"),
        (4, 4, "small"),
        (2, 1, "starter"),
    ],
)
def test_the_offer_fits_the_computer(memory, cores, name):
    assert catalogue.fitting(memory * GB, cores).name == name


@pytest.mark.parametrize(
    ("choice", "files"),
    [
        (REPOSITORY, ["t-Q4_K_M.gguf"]),
        (f"hf.co/{REPOSITORY}:q8_0", ["t-Q8_0.gguf"]),
        (f"https://huggingface.co/{REPOSITORY}/blob/main/t-Q8_0.gguf", ["t-Q8_0.gguf"]),
        (f"{REPOSITORY}:F16", ["t-F16-00001-of-00002.gguf", "t-F16-00002-of-00002.gguf"]),
    ],
)
def test_any_hub_name_gives_its_gguf(home, hub, choice, files):
    names = ["mmproj-Q4_K_M.gguf", "../Q4_K_M.gguf", "t-Q4_K_M.gguf", "t-Q8_0.gguf", "README.md"]
    names += ["t-F16-00001-of-00002.gguf", "t-F16-00002-of-00002.gguf"]
    hub.publish(REPOSITORY, dict.fromkeys(names, WEIGHTS))
    with home.running() as kith:
        assert fetch(kith, choice)["models"][0]["active"]
    assert downloaded(home) == dict.fromkeys(files, WEIGHTS)


def test_a_cut_download_says_so_and_goes_on_from_where_it_was(home, hub):
    hub.publish(REPOSITORY, {"t.gguf": WEIGHTS})
    hub.cut_after = 100_000
    with home.running() as kith:
        view = fetch(kith)
        assert "was cut" in view["error"]
        assert (view["models"], downloaded(home)) == ([], {})

        hub.cut_after = None
        assert fetch(kith)["error"] is None
    assert hub.downloads[-1].headers["Range"] == "bytes=300000-"
    assert downloaded(home) == {"t.gguf": WEIGHTS}


def test_a_damaged_download_is_thrown_away(home, hub):
    hub.publish(REPOSITORY, {"t.gguf": WEIGHTS})
    hub.damage = True
    with home.running() as kith:
        assert "damaged" in fetch(kith)["error"]
    assert downloaded(home) == {}


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_download_goes_on_after_a_restart_unless_it_was_cancelled(home, hub, cancelled):
    hub.publish(REPOSITORY, {"t.gguf": WEIGHTS})
    hub.pause = Pause()
    with home.running() as kith:
        kith.call("POST", "/api/models/fetch", {"choice": REPOSITORY})
        eventually(lambda: kith.get("/api/models")["fetching"]["progress"]["done"] == 500_002)
        if cancelled:
            kith.call("DELETE", "/api/models/fetch")
    hub.pause.release()

    with home.running() as kith:
        kith.ask("what time is it")
        if not cancelled:
            eventually(lambda: kith.get("/api/models")["models"])
        settled(kith)
    assert downloaded(home) == ({} if cancelled else {"t.gguf": WEIGHTS})


def test_a_refused_recommendation_gives_way_to_the_starter_and_says_so(
    starter, home, hub, tmp_path, monkeypatch
):
    monkeypatch.setenv("KITH_HOME", str(tmp_path / "empty"))
    monkeypatch.setenv("KITH_CACHE", str(tmp_path / "cache"))
    cached_path(STARTER).parent.mkdir(parents=True)
    cached_path(STARTER).symlink_to(starter)
    done = home.run("ask", "What is the capital of France?")

    assert "taking the recommended one" in done.stderr
    assert "refused" in done.stderr
    assert "cannot use tools" in done.stderr
    assert "Paris" in done.stdout


def test_a_refused_name_of_the_persons_own_is_an_error(home, hub):
    done = home.run("model", "get", REPOSITORY)
    assert (done.returncode, "Check the name" in done.stderr) == (1, True)
    assert len(hub.seen) == 1


def test_with_no_hub_the_turn_fails_and_keeps_its_message(home):
    with home.running() as kith:
        told = kith.ask("hello")
        assert "Check the internet connection" in told.error["text"]
        assert kith.entries(told.conversation)[0]["text"] == "hello"


def test_a_screen_that_can_offer_a_choice_fetches_nothing(home, hub):
    with home.running() as kith:
        assert kith.ask("hello", fetch_model=False).error["error"] == "no_model"
    assert not hub.seen
