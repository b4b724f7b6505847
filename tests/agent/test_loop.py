"""The turn, through the real server."""

import json

import pytest

from tests.harness.kith import eventually
from tests.harness.model import CUT, DEFAULT_REPLY, Pause, call, raw_call


def test_a_plain_turn_streams_its_reply_from_one_model_call(kith, model):
    model.say("Good ", "morning.")
    told = kith.ask("hi")

    assert [e["text"] for e in told.events if e["type"] == "written"] == ["Good ", "morning."]
    assert (told.text, told.outcome) == ("Good morning.", "done")
    assert len(model.requests) == 1
    assert [e["text"] for e in kith.entries(told.conversation)] == ["hi", "Good morning."]


def test_a_tool_result_goes_back_to_the_model_under_its_own_call(kith, model, home):
    home.write("a.txt", "first")
    home.write("b.txt", "second")
    model.say(call("read_file", path="a.txt"), call("read_file", path="b.txt")).say("Read both.")
    told = kith.ask("read them")

    assert [step["output"] for step in told.steps] == ["first", "second"]
    *_, asked, first, second = model.requests[1]["messages"]
    ids = [made["id"] for made in asked["tool_calls"]]
    assert [first["tool_call_id"], second["tool_call_id"]] == ids
    assert len(set(ids)) == 2, "the script gave both calls the same id"
    assert "second" in second["content"]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (raw_call("write_file", '{"path": "a.txt", "content": "cut he'), "not a valid JSON"),
        (raw_call("write_file", '["a.txt"]'), "not a valid JSON"),
        (raw_call("write_file", "[" * 5000), "not a valid JSON"),
        (call("write_file", path="a.txt"), "content: Field required"),
        (call("write_file", path="a\0.txt", content="x"), "not a usable path"),
        (call("launch rockets!", count=3), "no tool named"),
    ],
)
def test_a_broken_call_never_runs_and_the_conversation_goes_on(kith, model, home, broken, cause):
    model.say(broken).say("Sorry.")
    told = kith.ask("go", answers=["once"])

    assert (told.statuses, told.text, told.asked) == (["failed"], "Sorry.", [])
    assert cause in told.steps[0]["output"]
    assert cause in model.last_prompt
    assert not list(home.workspace.iterdir())
    [replayed] = model.requests[1]["messages"][-2]["tool_calls"]
    assert isinstance(json.loads(replayed["function"]["arguments"]), dict)
    assert replayed["function"]["name"].isidentifier()


def test_a_model_that_never_stops_calling_tools_is_stopped(kith, model):
    for _ in range(30):
        model.say(call("get_time"))
    told = kith.ask("loop")

    assert (len(told.steps), len(model.requests)) == (25, 26)
    assert "budget of 25 steps" in told.entries("notice")[0]["text"]
    assert "pending" not in told.statuses


def test_a_cut_stream_keeps_its_words_and_can_be_tried_again(kith, model):
    model.say("Once upon", CUT)
    told = kith.ask("a story")

    assert "cut off" in told.error["text"]
    assert [(r["text"], r["state"]) for r in told.entries("reply")] == [("Once upon", "cut")]
    assert kith.retry(told.conversation).text == DEFAULT_REPLY
    assert model.requests[1]["messages"] == model.requests[0]["messages"]


def test_a_call_in_a_cut_stream_is_not_run(kith, model, home):
    kith.set("approvals.mode", "auto")
    model.say(call("write_file", path="a.txt", content="x"), CUT)

    assert kith.ask("write").outcome == "failed"
    assert not (home.workspace / "a.txt").exists()


def test_trying_again_does_not_repeat_finished_steps(kith, model, home):
    model.say(call("write_file", path="a.txt", content="x")).refuse(403, "not now")
    told = kith.ask("write", answers=["once"])
    (home.workspace / "a.txt").unlink()

    assert kith.retry(told.conversation).outcome == "done"
    assert not (home.workspace / "a.txt").exists()
    assert "Created a.txt" in model.last_prompt


def test_an_answered_message_cannot_be_tried_again(kith):
    told = kith.ask("hi")
    again = kith.http.post(f"/api/chat/conversations/{told.conversation}/retry", json={})
    assert again.status_code == 409


def test_a_dead_model_is_named_and_the_message_is_kept(kith, dead_url):
    kith.call("POST", "/api/models", {"name": "scripted", "url": dead_url, "model": "x"})
    told = kith.ask("are you there?")

    assert dead_url.removeprefix("http://") in told.error["text"]
    assert "Start its server" in told.error["text"]
    assert kith.entries(told.conversation)[0]["text"] == "are you there?"


def test_a_silent_model_is_given_up_on(kith, model):
    kith.set("model.patience", 1)
    model.say(Pause(), "too late")
    assert "model.patience" in kith.ask("hi").error["text"]


def test_an_empty_reply_is_a_failure(kith, model):
    model.say()
    assert "empty reply" in kith.ask("hi").error["text"]


def test_stop_keeps_what_was_written(kith, model):
    model.say("So far", Pause(), " and no further")
    conversation = kith.begin("go on")
    eventually(lambda: len(kith.entries(conversation)) == 2)
    kith.call("POST", f"/api/chat/conversations/{conversation}/stop")

    reply = kith.entries(conversation)[-1]
    assert (reply["text"], reply["state"]) == ("So far", "stopped")
    assert kith.ask("next", conversation).text == DEFAULT_REPLY
    assert "So far" in model.last_prompt


def test_a_server_that_refuses_tools_is_sent_none_from_then_on(kith, model):
    model.refuse(400, "registry.example/tiny does not support tools")

    assert kith.ask("hi").text == DEFAULT_REPLY
    kith.ask("hi again")
    assert ["tools" in request for request in model.requests] == [True, False, False]
    assert kith.get("/api/models")["models"][0]["tools"] is False


def test_an_overflow_is_tried_again_with_less_history(kith, model):
    conversation = None
    for number in range(6):
        conversation = kith.ask(f"note {number}: " + "words " * 1500, conversation).conversation
    model.refuse(400, "This model's maximum context length is 8000 tokens.")

    assert kith.ask("and now?", conversation).text == DEFAULT_REPLY
    refused, accepted = model.requests[-2:]
    assert 2 < len(accepted["messages"]) < len(refused["messages"])


def test_an_overflow_that_never_ends_is_reported(kith, model):
    for _ in range(10):
        model.refuse(400, "prompt is too long: 9 tokens > 8 maximum")
    told = kith.ask("hi")

    assert told.error["error"] in ("overflow", "too_large")
    assert len(model.requests) <= 4


def test_a_call_cut_off_by_the_length_limit_is_not_run(kith, model):
    message = {"tool_calls": [raw_call("get_time", "")]}
    model.send({"choices": [{"message": message, "finish_reason": "length"}]})
    told = kith.ask("hi")
    assert (told.statuses, told.text) == (["failed"], DEFAULT_REPLY)
