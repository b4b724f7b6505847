"""Slash commands need no model, and are the same wherever the owner types them."""

import pytest

from kith.agent.toolbox import Toolbox
from kith.app.features import FEATURES
from kith.core.audience import OWNER
from tests.harness.kith import http_client
from tests.harness.model import DEFAULT_REPLY, call


def test_help_lists_every_command_on_each_surface(kith, model, home):
    text = kith.ask("/help").text
    body = {"messages": [{"role": "user", "content": "/help"}]}
    with http_client(kith.url, kith.token(owner=True)) as owner:
        completion = owner.post("/v1/chat/completions", json=body).json()

    commands = kith.get("/api/help/commands")
    assert {"compact", "help", "new", "undo"} <= {command["name"] for command in commands}
    assert all(f"/{each['name']}" in text and each["about"] in text for each in commands)
    assert (
        completion["choices"][0]["message"]["content"] == text == home.json("ask", "/help")["text"]
    )
    assert model.requests == []


def test_no_two_commands_share_a_name():
    names = [command.name for command in Toolbox(FEATURES).slash]
    assert len(names) == len(set(names))


def test_a_mistyped_command_gets_a_hint_that_no_model_ever_sees(kith, model):
    told = kith.ask("/compcat the dates")
    assert "Did you mean /compact?" in told.text

    assert kith.ask("Hello", told.conversation).text == DEFAULT_REPLY
    assert "compcat" not in model.last_prompt


@pytest.mark.parametrize(
    "text", ["/etc/hosts has what?", "/tmp is full", "/tmp", "/projects is empty", "/", "a /help"]
)
def test_a_path_is_no_command(text):
    assert Toolbox(FEATURES).command(text, OWNER) is None


def test_undo_takes_back_one_change_at_a_time_and_spares_later_work(kith, model, home):
    file = home.write("a.txt", "zero")
    conversation = None
    for content in ("one", "two"):
        model.say(call("write_file", path="a.txt", content=content)).say("Done.")
        conversation = kith.ask("Change it", conversation, answers=["once"]).conversation

    assert "Undid" in kith.ask("/undo", conversation).text
    assert file.read_text() == "one"
    file.write_text("mine")
    assert kith.ask("/undo", conversation).error
    assert file.read_text() == "mine"
    assert "nothing" in kith.ask("/undo").text


def test_tools_leaves_out_what_cannot_be_used_here(kith):
    assert "Get the weather" in kith.ask("/tools").text
    assert "Get the weather" not in kith.ask("/tools", private=True).text


def test_settings_shows_values_and_never_a_secret(kith):
    kith.set("budget.dollars", 0.25)
    kith.set("web.brave_key", "BSA-very-secret")

    assert "(/settings/general#budget.dollars): $0.25" in kith.ask("/settings").text
    assert "(/settings/general#theme): Night" in kith.ask("/settings them").text
    assert "brave_key" not in kith.ask("/settings brave key").text


def test_commands_and_their_answers_are_not_searched(kith):
    assert "compact" in kith.ask("/help").text
    assert kith.get("/api/history/search", q="compact help") == []


def test_commands_alone_make_no_conversation_in_the_list_and_give_it_no_title(kith):
    conversation = kith.ask("/usage").conversation
    assert kith.get("/api/chat/conversations") == []

    kith.ask("Plan a trip", conversation)
    kith.ask("Plan it well", kith.ask("/title Mine").conversation)
    assert [row["title"] for row in kith.get("/api/chat/conversations")] == ["Mine", "Plan a trip"]
