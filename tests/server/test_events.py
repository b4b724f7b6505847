"""A screen that opens at any moment ends up with the true state."""

from tests.harness.kith import eventually
from tests.harness.model import Pause


def fold(events):
    """What a screen shows once the turn has ended."""
    entries = {}
    for event in events:
        if event["type"] == "snapshot":
            entries = {entry["id"]: entry for entry in event["entries"]}
        elif event["type"] == "written":
            entries[event["entry"]][event["part"]] += event["text"]
        elif event["type"] == "saved":
            if before := entries.get(event["entry"]["id"]):
                yield before["text"]
            entries[event["entry"]["id"]] = event["entry"]
        elif event["type"] == "ended":
            return


def test_a_screen_that_joins_mid_reply_gets_every_word_once(kith, model):
    pause = Pause()
    model.say("One ", "two ", pause, "three.")
    conversation = kith.begin("count")
    eventually(lambda: kith.entries(conversation)[-1]["text"] == "One two ")

    with kith.screen(conversation) as first, kith.screen(conversation) as second:
        opened = [[next(first)], [next(second)]]
        pause.release()
        for snapshot, events in zip(opened, (first, second), strict=True):
            *_, streamed = fold(event for part in (snapshot, events) for event in part)
            assert streamed == "One two three."


def test_a_reply_carries_on_when_its_listener_leaves(kith, model):
    pause = Pause()
    model.say("Before", pause, " and after.")
    with kith.http.stream("POST", "/api/chat/turns/stream", json={"text": "go"}):
        assert pause.reached.wait(30)
    [conversation] = kith.get("/api/chat/conversations")
    pause.release()

    eventually(lambda: kith.entries(conversation["id"])[-1].get("state") == "done")
    with kith.screen(conversation["id"]) as events:
        assert next(events)["entries"][-1]["text"] == "Before and after."


def test_a_screen_hears_of_changes_but_not_of_other_conversations(kith):
    with kith.screen() as events:
        next(events)
        kith.ask("hi")
        kith.set("theme", "day")
        heard = []
        while heard[-1:] != ["settings"]:
            heard.append(next(events)["topic"])
    assert "chat" in heard


def test_an_unknown_conversation_has_no_stream(kith):
    assert kith.http.get("/api/events", params={"conversation": "gone"}).status_code == 404
