"""Private conversations, and those off the record."""

import pytest

from tests.harness import services
from tests.harness.model import DEFAULT_REPLY, Pause, ScriptedModel, call


@pytest.fixture
def cloud(kith, web):
    """A model on another computer, which is the one in use."""
    with ScriptedModel() as remote:
        for path in ("models", "chat/completions"):
            web.serve(f"https://llm.example/v1/{path}", remote.respond)
        remote.url = "https://llm.example/v1"
        kith.use(remote, "cloud")
        yield remote


def test_a_private_conversation_uses_the_local_model_for_life(kith, model, cloud, web):
    first = kith.ask("my biopsy", private=True)
    kith.ask("and then?", first.conversation)

    assert (len(model.requests), web.all_that_was_sent()) == (2, "")
    assert kith.get(f"/api/chat/conversations/{first.conversation}")["private"]


@pytest.mark.parametrize("local", [None, "gpt-oss:120b-cloud"])
def test_a_private_conversation_never_falls_back_to_a_remote_model(kith, model, cloud, local):
    kith.call("DELETE", "/api/models/scripted")
    if local:
        kith.call("POST", "/api/models", {"name": "relay", "url": model.url, "model": local})
    told = kith.ask("my biopsy", private=True)
    assert (told.error["error"], cloud.requests, model.requests) == ("no_model", [], [])


def test_a_private_conversation_has_no_web_and_no_host_commands(kith, model, web):
    model.say(
        call("web_search", query="biopsy"),
        call("read_page", url="https://clinic.example"),
        call("get_weather", place="Lisbon"),
        call("run_command", command="true", host=True),
    )
    told = kith.ask("look it up", private=True, answers=lambda step: "once")

    assert (told.statuses, web.all_that_was_sent()) == (["refused"] * 4, "")
    assert "web_search" not in str(model.requests[0]["tools"])


def test_a_direct_request_for_the_web_is_refused_in_private_and_not_made_up(kith, model):
    assert (kith.ask("weather in Pune", private=True).statuses, model.requests) == (["refused"], [])


def test_what_was_said_in_private_is_recalled_only_in_private(kith, model, cloud):
    kith.ask("my biopsy was fine", private=True)
    for each in (cloud, model):
        each.say(call("search_history", query="biopsy"))
    usual, private = kith.ask("recall"), kith.ask("recall", private=True)

    assert "fine" not in usual.steps[0]["output"]
    assert "fine" in private.steps[0]["output"]
    assert kith.get("/api/history/search", q="biopsy")  # the person can still find it


@pytest.mark.parametrize("kind", ["private", "off_record"])
def test_a_usual_conversation_is_never_taken_for_a_guarded_one(kith, model, kind):
    body = {"text": "secret", "conversation": kith.ask("hi").conversation, kind: True}
    assert kith.http.post("/api/chat/turns", json=body).status_code == 403
    assert len(model.requests) == 1


def test_off_the_record_works_as_usual_and_leaves_no_byte(home, model, web, sandbox):
    services.duckduckgo(web, [("https://wombat.example/", "Wombat", "wombat")])
    web.serve("https://wombat.example/", "<p>The wombat page</p>")
    with home.running() as kith:
        kith.use(model)
        model.say(call("web_search", query="wombat")).say(call("read_page", url="wombat.example"))
        model.say(call("run_command", command="echo wombat")).say("A wombat digs.")
        told = kith.ask("wombat?", off_record=True, answers=["once"])
        model.say("Still wombat", pause := Pause())
        kith.begin("more on the wombat", told.conversation)
        pause.reached.wait(30)

        assert (told.statuses, told.asked[0]["approval"]["answers"]) == (
            ["done"] * 3,
            ["once", "task", "no"],
        )
        assert "A wombat digs." in model.last_prompt
        assert [c["off_record"] for c in kith.get("/api/chat/conversations")] == [True]
        assert len(kith.get("/api/safety/audit")) == 3
        assert "wombat.example" in [row["host"] for row in kith.get("/api/safety/hosts")]
        assert kith.get("/api/history/search", q="wombat") == []
        assert not home.files_holding("ombat")

    with home.running() as kith:
        assert kith.get("/api/chat/conversations") == kith.get("/api/safety/audit") == []
        assert kith.get("/api/safety/hosts") == []
    assert not home.files_holding("ombat")
    assert not home.files_holding(told.conversation)


def test_off_the_record_is_gone_once_it_is_closed(kith, home):
    conversation = kith.ask("hi", off_record=True).conversation
    kith.call("DELETE", f"/api/chat/conversations/{conversation}")
    assert kith.http.get(f"/api/chat/conversations/{conversation}/entries").status_code == 404

    assert home.json("ask", "--off-record", "--private", "hi")["text"] == DEFAULT_REPLY
    assert home.run("chat", "--off-record", typed="hi\nagain\n").returncode == 0
    assert kith.get("/api/chat/conversations") == []
