"""Direct requests."""

import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from kith.agent.direct import Direct, DirectRequests
from kith.agent.toolbox import Toolbox
from kith.app.features import FEATURES


def test_the_time_is_told_with_no_model_at_all(home):
    zone = ZoneInfo("Pacific/Kiritimati")
    with home.running() as kith:
        kith.set("timezone", zone.key)
        before, told, after = datetime.now(zone), kith.ask("What time is it?"), datetime.now(zone)
        assert kith.get("/api/models")["fetching"] is None

    assert any(f"{time:%H:%M on %A}" in told.text for time in (before, after))
    assert [(step["tool"], step["origin"]) for step in told.steps] == [("get_time", "direct")]


def test_a_direct_request_passes_the_gate(kith, model):
    kith.call("PUT", "/api/tools/get_time", {"rule": "off"})
    assert kith.ask("what time is it").statuses == ["refused"]
    assert not model.requests


@pytest.mark.parametrize(
    "text",
    ["what’s the time", "Hey Kith, what day is it today?", "whats the date", "WHAT TIME IS IT!!"],
)
def test_everyday_wordings_match(text):
    assert Toolbox(FEATURES).direct.match(text) == ("get_time", {})


@pytest.mark.parametrize(
    "text",
    [
        "what time is it in Tokyo",
        "he asked what time is it",
        "what time is it\nin Lima",
        "time",
        "?",
    ],
)
def test_anything_doubtful_is_left_to_the_model(text):
    assert Toolbox(FEATURES).direct.match(text) is None


def test_a_slot_holds_the_words_exactly_as_typed():
    requests = DirectRequests([Direct("note", ["remind me {when} to {text}"])])
    assert requests.match("Remind me at 5:30, sharp to call Dr. O'Neil (re: tax).") == (
        "note",
        {"when": "at 5:30, sharp", "text": "call Dr. O'Neil (re: tax)"},
    )


def test_a_request_can_turn_down_one_reading_of_a_sentence_and_take_another():
    requests = DirectRequests([Direct("play", ["play {song} [now]"], lambda song: " " not in song)])
    assert requests.match("Play Yesterday now") == ("play", {"song": "Yesterday"})
    assert requests.match("play it by ear") is None


@pytest.mark.parametrize("text", ["unlock the doors", "Lock door", "SHUT up shop", "shop shut"])
def test_no_form_of_template_is_ruled_out_by_the_test_for_needed_words(text):
    say = ["[un]lock [the [front]] door[s]", "((shut|close) [up];(shop|))"]
    assert DirectRequests([Direct("door", say)]).match(text) == ("door", {})


def test_a_message_that_is_no_request_does_not_load_the_matcher(monkeypatch):
    monkeypatch.setitem(sys.modules, "hassil", None)  # importing it now fails
    assert Toolbox(FEATURES).direct.match("Help me write to my landlord about the tap") is None
