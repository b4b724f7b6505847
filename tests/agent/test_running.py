"""A message that is sent while Kith works steers it."""

from tests.harness.elsewhere import add, model_at
from tests.harness.kith import eventually
from tests.harness.model import Pause, ScriptedModel, call
from tests.harness.pictures import pictures_in, plain

HELD = "touch began; until test -e go; do sleep 0.02; done; echo finished"


def begin_a_held_command(kith, model, home):
    kith.set("approvals.mode", "edits")
    model.say(call("run_command", command=HELD), call("write_file", path="late.txt", content=""))
    conversation = kith.begin("build it")
    eventually((home.workspace / "began").exists)
    return conversation


def test_a_running_step_finishes_and_those_after_it_do_not_run(kith, model, home, sandbox):
    conversation = begin_a_held_command(kith, model, home)
    kith.begin("skip the file", conversation)
    kith.begin("and be brief", conversation)
    assert kith.entries(conversation)[-1]["text"] == "and be brief"  # stored while it runs
    home.write("go", "")
    entries = kith.settled(conversation)

    assert [entry["status"] for entry in entries if "status" in entry] == ["done", "failed"]
    assert not (home.workspace / "late.txt").exists()
    assert len(model.requests) == 2
    for words in ("finished", "skip the file", "and be brief"):
        assert words in model.last_prompt


def test_stop_ends_the_step_that_a_newer_message_waits_for(kith, model, home, sandbox):
    conversation = begin_a_held_command(kith, model, home)
    kith.begin("hurry", conversation)

    assert kith.ask("/stop", conversation).text == "Stopped."
    assert [e["status"] for e in kith.entries(conversation) if "status" in e] == ["failed"] * 2
    assert len(model.requests) == 1


def test_a_message_in_place_of_an_answer_is_no_yes(kith, model, home):
    model.say(call("write_file", path="a.txt", content="x"))
    conversation = kith.begin("save it")
    kith.waiting_step()
    kith.ask("yes, go ahead", conversation)

    assert not (home.workspace / "a.txt").exists()
    assert kith.get("/api/chat/approvals") == []
    assert "never approved" in model.last_prompt


def test_a_screen_hears_of_one_end(kith, model):
    model.say("Half", pause := Pause())
    conversation = kith.begin("one")
    assert pause.reached.wait(30)
    with kith.screen(conversation) as events:
        next(events)
        kith.ask("two", conversation)
        assert next(event for event in events if event["type"] == "ended")["outcome"] == "done"


def test_a_command_leaves_a_running_reply_alone(kith, model):
    model.say("One", pause := Pause(), " two")
    conversation = kith.begin("count")
    body = {"text": "/compact", "conversation": conversation}

    assert kith.http.post("/api/chat/turns", json=body).status_code == 409
    pause.release()
    assert kith.settled(conversation)[-1]["text"] == "One two"


def test_the_model_that_was_named_for_a_reply_carries_it_on(kith, model, web):
    with model_at(web, "https://llm.example/v1") as cloud:
        kith.use(cloud, "cloud")
        first = kith.ask("hello")
        model.say("Well", pause := Pause())
        change = {"text": "my diagnosis", "model": "scripted"}
        kith.call("POST", f"/api/chat/turns/{first.events[0]['turn']}/versions", change)
        assert pause.reached.wait(30)
        steering = kith.ask("what time is it?", first.conversation)
        model.refuse(401, "bad key")
        kith.branch(steering.events[0]["turn"])
        assert "Carry on with that reply" in model.last_prompt
        kith.ask("/help", first.conversation)
        kith.retry(first.conversation)

    assert (len(cloud.requests), len(model.requests)) == (1, 4)


def test_the_pictures_model_carries_on_and_the_picture_is_read_once(kith, model, home):
    home.write("cat.png", plain())
    with ScriptedModel() as eyes:
        add(kith, "eyes", eyes.url)
        kith.call("POST", "/api/models/eyes/use", {"job": "pictures"})
        eyes.say("A", pause := Pause())
        conversation = kith.begin("Describe @cat.png")
        assert pause.reached.wait(30)
        told = kith.ask("in French", conversation)

    assert (len(pictures_in("openai", eyes.requests[1])), told.steps, model.requests) == (1, [], [])


def test_an_attachment_that_was_not_read_yet_is_read_for_the_newer_message(kith, home):
    home.write("notes.txt", "the code is zebra")
    listing = Pause()

    class SlowToOpen(ScriptedModel):
        def respond(self, exchange):
            if not listing.reached.is_set():
                listing.hold()
            return super().respond(exchange)

    with SlowToOpen() as slow:
        kith.use(slow, "slow")
        conversation = kith.begin("Summarise @notes.txt")
        assert listing.reached.wait(30)
        kith.ask("in French", conversation)
        listing.release()
    assert "zebra" in slow.last_prompt


def test_a_failed_message_can_be_tried_again_after_a_command(kith, model):
    model.refuse(401, "bad key")
    told = kith.ask("tell me a story")
    kith.ask("/model scripted", told.conversation)

    assert kith.retry(told.conversation).outcome == "done"
    assert model.last_prompt.endswith("tell me a story")


def test_trying_a_stopped_command_again_does_not_revive_the_message_before_it(kith, model):
    conversation = None
    for text in ("one", "two", "three"):
        conversation = kith.ask(text, conversation).conversation
    for text in ("delete my drafts", "/compact"):
        model.say("Well", pause := Pause())
        kith.begin(text, conversation)
        assert pause.reached.wait(30)
        kith.call("POST", f"/api/chat/conversations/{conversation}/stop")

    assert kith.retry(conversation).entries("message") == []
    assert len(model.requests) == 5
