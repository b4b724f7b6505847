"""Editing a message, asking again, and branching from a step."""

import pytest

from tests.harness.kith import eventually
from tests.harness.model import Pause, ScriptedModel, call


def texts(entries):
    return [entry["text"] for entry in entries if "text" in entry]


def show(kith, conversation, entry):
    kith.call("PUT", f"/api/chat/conversations/{conversation}/shown", {"entry": entry})
    return texts(kith.entries(conversation))


def talk(kith, model, *said, **options):
    conversation = None
    for text in said:
        model.say(text.upper())
        conversation = kith.ask(text, conversation, **options).conversation
    return conversation, kith.entries(conversation)


@pytest.mark.parametrize("off_record", [False, True])
def test_an_edit_sets_aside_what_followed_and_it_all_comes_back(kith, model, off_record):
    conversation, first = talk(kith, model, "one", "two", "three", off_record=off_record)
    model.say("ZWEI")
    edited = kith.branch(first[2]["id"], text="zwei")

    assert texts(edited) == ["one", "ONE", "zwei", "ZWEI"]
    assert "TWO" not in model.last_prompt
    assert edited[2]["versions"] == [first[2]["id"], edited[2]["id"]]
    assert show(kith, conversation, first[-1]["id"]) == texts(first)
    assert kith.entries(conversation)[2]["versions"] == edited[2]["versions"]

    kith.ask("four", conversation)
    assert "THREE" in model.last_prompt
    assert "ZWEI" not in model.last_prompt


def test_an_open_screen_is_shown_the_other_line(kith, model):
    conversation, first = talk(kith, model, "one", "two")
    with kith.screen(conversation) as events:
        next(events)
        kith.branch(first[0]["id"], text="eins")
        snapshot = next(event for event in events if event["type"] == "snapshot")
    assert texts(snapshot["entries"]) == ["eins"]


def test_asking_again_with_another_model_is_for_that_turn_only(kith, model):
    with ScriptedModel() as other:
        kith.use(other.say("From the other."), "other")
        kith.use(model)
        conversation, first = talk(kith, model, "one")
        again = kith.branch(first[0]["id"], model="other")
        kith.ask("two", conversation)

    assert [entry["model"] for entry in again] == ["other", "other"]
    assert len(other.requests) == 1
    assert "From the other." in model.last_prompt
    assert len(kith.get("/api/history/search", q="one")) == 2  # the message once, and "ONE"


def test_asking_again_does_not_make_a_change_twice(kith, model, home, sandbox):
    model.say(call("run_command", command="echo x >> log.txt")).say(call("get_time")).say("Done.")
    told = kith.ask("log it", answers=["task"])
    model.say("Logged.")
    again = kith.branch(told.entries("message")[0]["id"])

    assert (home.workspace / "log.txt").read_text() == "x\n"
    assert [step["copy_of"] for step in again if step["kind"] == "step"] == [told.steps[0]["id"]]
    assert model.requests[-1]["messages"][2:] == model.requests[1]["messages"][2:]
    assert len(kith.get("/api/safety/audit")) == 2


def test_a_yes_is_not_taken_over_into_a_branch(kith, model, home):
    model.say(call("write_file", path="a.txt", content="1")).say("Saved.")
    told = kith.ask("save it", answers=["task"])
    model.say(call("write_file", path="b.txt", content="2"))
    change = {"text": "something else", "before": told.entries("reply")[-1]["id"]}
    kith.call("POST", f"/api/chat/turns/{told.steps[0]['turn']}/versions", change)

    assert kith.waiting_step()["arguments"]["path"] == "b.txt"


def test_a_changed_result_is_what_the_model_is_told_and_keeps_its_labels(kith, model, home):
    home.write("rent.txt", "820")
    model.say(call("read_file", path="rent.txt")).say("It is 820.")
    told = kith.ask("what is my rent?")
    [step] = told.steps
    entries = kith.branch(
        step["turn"], before=told.entries("reply")[-1]["id"], results={step["id"]: "990"}
    )

    assert "990" in model.last_prompt
    assert "820" not in model.last_prompt
    assert entries[-1]["labels"] == step["labels"]
    assert show(kith, told.conversation, step["id"])[-1] == "It is 820."


def test_an_edit_stops_the_reply_that_is_being_written(kith, model):
    model.say("Half", Pause())
    conversation = kith.begin("one")
    first = eventually(lambda: (found := kith.entries(conversation))[1:] and found)
    model.say("EINS")

    assert texts(kith.branch(first[0]["id"], text="eins")) == ["eins", "EINS"]
    show(kith, conversation, first[0]["id"])
    assert kith.entries(conversation)[1]["state"] == "stopped"


def test_a_branch_that_cannot_be_made_changes_nothing(kith, model):
    conversation, first = talk(kith, model, "one")
    kith.call("POST", "/api/models", {"name": "far", "url": "https://a.example", "model": "m"})
    turn, shown = first[0]["id"], kith.branch(first[0]["id"], text="two")
    private = kith.ask("secret", private=True).entries("message")[0]["id"]
    for target, change, cause in [
        (first[1]["id"], {}, "no message"),
        (turn, {"text": " "}, "empty"),
        (turn, {"results": {"999": "x"}}, "Step 999"),
        (private, {"model": "far"}, "private"),
    ]:
        refused = kith.http.post(f"/api/chat/turns/{target}/versions", json=change)
        assert cause in refused.json()["error"]["message"]
    assert kith.entries(conversation) == shown


def test_deleting_a_conversation_erases_its_hidden_versions_too(kith, model, home):
    conversation, first = talk(kith, model, "zanzibar")
    kith.branch(first[0]["id"], text="other")
    kith.call("DELETE", f"/api/chat/conversations/{conversation}")
    eventually(lambda: not home.files_holding("zanzibar"))


def test_a_change_that_was_taken_over_can_be_undone_from_either_version(kith, model, home):
    model.say(call("write_file", path="a.txt", content="x")).say("Done.")
    told = kith.ask("write a.txt", answers=["once"])
    [copy] = [entry for entry in kith.branch(told.steps[0]["turn"]) if entry["kind"] == "step"]
    kith.undo(told.steps[0])
    kith.ask("and now?", told.conversation)

    assert not (home.workspace / "a.txt").exists()
    assert f"undid step {copy['id']}" in model.last_prompt
    kith.undo(copy, False)
    assert (home.workspace / "a.txt").read_text() == "x"
    assert not kith.get("/api/safety/audit")[0]["step"]["undone"]


def test_a_question_left_in_a_hidden_version_is_closed_at_the_next_start(model, home):
    with home.running() as kith:
        kith.use(model.say(call("write_file", path="b.txt", content="x")))
        kith.begin("save it")
        step = kith.waiting_step()
    (home.path / "locked").touch()
    with home.running() as kith:
        kith.call("DELETE", "/api/safety/lock")
        kith.branch(step["turn"], text="never mind")
    with home.running() as kith:
        assert kith.get("/api/safety/audit")[0]["step"]["status"] == "denied"
