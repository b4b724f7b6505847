"""Comparing models without knowing which is which."""

import json

import pytest

from tests.harness.kith import eventually
from tests.harness.model import Pause, ScriptedModel
from tests.harness.spending import add_remote, counted, set_price
from tests.harness.trials import compared


@pytest.fixture
def rival(kith):
    with ScriptedModel() as scripted:
        kith.call("POST", "/api/models", {"name": "rival", "url": scripted.url, "model": "r"})
        yield scripted


def begin(kith, *models, **more):
    body = {"models": models or ["scripted", "rival"], **more}
    return kith.call("POST", "/api/trials/comparisons", body)


def pick(kith, comparison, answer):
    path = f"/api/trials/comparisons/{comparison['id']}/pick"
    return kith.http.post(path, json={"answer": answer})


def test_nothing_tells_the_answers_apart_until_one_is_picked(kith, model, rival):
    kith.set("name", "Wilhelmina")
    set_price(kith, "rival", 1000, 0)
    model.say("Plain.")
    counted(rival, 2000, 5, "Fancy.")
    begun = begin(kith, task="Name my boat")
    blind = compared(kith)

    assert sorted(blind["answers"], key=str) == [
        {"text": text, "is_cut": False, "by": None} for text in ("Fancy.", "Plain.")
    ]
    assert not [name for name in ("scripted", "rival") if name in json.dumps([begun, blind])]
    assert model.last_prompt.endswith("Name my boat")
    assert "Wilhelmina" not in model.last_prompt
    assert "tools" not in model.requests[0]

    assert pick(kith, blind, 2).status_code == pick(kith, {"id": "old"}, 0).status_code == 404
    revealed = pick(kith, blind, 1).json()["answers"]
    assert [answer["text"] for answer in revealed] == [a["text"] for a in blind["answers"]]
    assert {a["text"]: (a["by"]["model"], a["by"]["used"]["cost"]) for a in revealed} == {
        "Plain.": ("scripted", 0),
        "Fancy.": ("rival", 2),
    }
    assert pick(kith, blind, 0).status_code == 409


def test_either_answer_may_come_first(kith, rival):
    def first_answer():
        rival.say("Fancy.")
        begin(kith)
        return compared(kith)["answers"][0]["text"]

    first = first_answer()
    eventually(lambda: first_answer() != first)


def test_local_models_take_turns_and_an_early_answer_is_held_back(kith, model, rival):
    model.say(first := Pause(), "Plain.")
    rival.say(second := Pause(), "Fancy.")
    begun = begin(kith, job="coding")
    assert first.reached.wait(30)
    assert (kith.get("/api/trials")["comparison"]["finished"], rival.requests) == (0, [])

    first.release()
    assert second.reached.wait(30)
    half = kith.get("/api/trials")["comparison"]
    assert (half["finished"], half["answers"]) == (1, [])
    assert pick(kith, begun, 0).status_code == 409
    assert "Python function" in rival.last_prompt

    kith.call("POST", "/api/trials/stop")
    assert (compared(kith)["state"], compared(kith)["answers"]) == ("stopped", [])


def test_two_answers_are_still_compared_when_a_third_model_fails(kith, model, rival, web):
    with ScriptedModel() as far:
        add_remote(kith, web, far, "far")
        far.refuse(401, "Incorrect API key").refuse(401, "Incorrect API key")
        begin(kith, "far", "scripted", "rival")
        three = compared(kith)
        begin(kith, "far", "scripted")
        two = compared(kith)

    assert (len(three["answers"]), three["failures"][0][:18]) == (2, "far did not answer")
    assert (two["state"], two["answers"]) == ("failed", [])


def test_no_text_is_sent_to_any_model_if_one_may_not_be_reached(kith, model, web):
    add_remote(kith, web, model, "far")
    kith.set("privacy.local_only", True)
    begin(kith, "scripted", "far", task="My diary")

    assert compared(kith)["state"] == "failed"
    assert (model.requests, web.all_that_was_sent()) == ([], "")


@pytest.mark.parametrize("models", [["scripted"], ["scripted"] * 2, ["scripted", "nobody"]])
def test_it_takes_two_models_that_exist(kith, model, models):
    assert kith.http.post("/api/trials/comparisons", json={"models": models}).is_client_error
    assert model.seen == []
