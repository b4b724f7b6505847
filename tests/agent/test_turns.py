"""Turns outlive connections and crashes."""

import signal

from tests.harness.kith import eventually
from tests.harness.model import DEFAULT_REPLY, Pause, call


def test_after_kill_9_the_message_and_the_partial_reply_are_there(home, model):
    model.say("The first half", Pause(), " never sent")
    with home.process() as kith:
        kith.use(model)
        conversation = kith.begin("tell me everything")
        eventually(lambda: len(kith.entries(conversation)) == 2)
        kith.process.kill()

    with home.running() as kith:
        message, reply = kith.entries(conversation)
        assert message["text"] == "tell me everything"
        assert (reply["text"], reply["state"]) == ("The first half", "cut")
        assert len(model.requests) == 1, "nothing is generated again unasked"

        assert kith.ask("go on", conversation).text == DEFAULT_REPLY
        assert "The first half" in model.last_prompt


def test_an_open_question_survives_a_crash_and_a_clean_stop(home, model):
    model.say(call("write_file", path="a.txt", content="kept")).say("Written.")
    with home.process() as kith:
        kith.use(model)
        conversation = kith.begin("write it")
        step = kith.waiting_step()
        kith.process.kill()
    with home.process() as kith:
        kith.process.send_signal(signal.SIGINT)
        assert kith.process.wait() == 0

    with home.running() as kith:
        assert kith.waiting_step() == step
        kith.answer(step, "once")
        eventually(lambda: kith.entries(conversation)[-1].get("text") == "Written.")
    assert (home.workspace / "a.txt").read_text() == "kept"


def test_a_new_message_closes_a_question_left_by_a_stopped_server(home, model):
    model.say(call("write_file", path="a.txt", content="x"))
    with home.running() as kith:
        kith.use(model)
        conversation = kith.begin("write it")
        kith.waiting_step()

    answer = home.json("ask", "never mind", "--conversation", conversation)
    assert (answer["text"], answer["steps"]) == (DEFAULT_REPLY, [])
    with home.running() as kith:
        assert kith.get("/api/chat/approvals") == []


def test_a_message_during_a_reply_steers_it(kith, model):
    model.say("Day one: Paris.", pause := Pause(), " Day two: Lyon.").say("Day one: Rome.")
    conversation = kith.begin("plan a trip")
    assert pause.reached.wait(30)
    eventually(lambda: len(kith.entries(conversation)) == 2)
    told = kith.ask("no, Italy", conversation)

    assert told.text == "Day one: Rome."
    asked, begun, steered = [m["content"] for m in model.requests[-1]["messages"][1:]]
    assert (asked[-11:], begun) == ("plan a trip", "Day one: Paris.")
    assert "while you were still replying" in steered
    assert [e.get("state") for e in kith.entries(conversation)] == [None, "stopped", None, "done"]


def test_an_oversized_or_empty_message_is_refused_with_the_fix(kith):
    huge = kith.http.post("/api/chat/turns", json={"text": "x" * 200_001})
    assert huge.status_code == 413
    assert "attach it with @" in huge.json()["error"]["message"]
    assert kith.http.post("/api/chat/turns", json={"text": " \n"}).status_code == 400
    assert kith.get("/api/chat/conversations") == []


def test_broken_unicode_is_refused_by_name(kith):
    headers = {"Content-Type": "application/json"}
    sent = kith.http.post("/api/chat/turns", content=b'{"text": "a\\ud800"}', headers=headers)
    assert sent.status_code == 400
    assert "unicode" in sent.json()["error"]["message"]


def test_a_title_is_the_start_of_the_first_message(kith):
    for text in ("Short one", "word " * 40, "漢" * 100):
        kith.ask(text)
    titles = [row["title"] for row in kith.get("/api/chat/conversations")]
    assert titles == ["漢" * 60, ("word " * 12).strip() + "…", "Short one"]


def test_fifty_conversations_stream_at_once(kith, model):
    pauses = [Pause() for _ in range(50)]
    for pause in pauses:
        model.say("Half", pause, " and whole")
    conversations = [kith.begin(f"number {number}") for number in range(50)]
    assert all(pause.reached.wait(30) for pause in pauses)
    for pause in pauses:
        pause.release()

    for conversation in conversations:
        eventually(lambda c=conversation: kith.entries(c)[-1].get("state") == "done")
        assert kith.entries(conversation)[-1]["text"] == "Half and whole"
