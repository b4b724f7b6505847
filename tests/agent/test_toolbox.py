"""Tool groups save tokens, and grant nothing."""

from tests.harness.model import call


def test_a_group_joins_once_when_a_message_calls_for_it(kith, model):
    conversation = kith.ask("hi").conversation
    assert "search_history" not in str(model.requests[-1])

    kith.ask("what did we discuss yesterday?", conversation)
    kith.ask("and earlier?", conversation)
    assert model.last_prompt.count("search_history") == 1


def test_the_model_finds_a_group_and_calls_it_through_use_tool(kith, model):
    kith.ask("my sister is Priya")
    model.say(call("use_tool", name="find_tools", arguments={"need": "search past chats"}))
    model.say(call("use_tool", name="search_history", arguments='{"query": "sister"}'))
    found, searched = kith.ask("who is my sister?").steps

    assert "search_history" in found["output"]
    assert searched["tool"] == "search_history"
    assert searched["output"].endswith("The person: my sister is Priya")


def test_a_tool_outside_the_prompt_can_be_called_by_name(kith, model):
    model.say(call("get_time", zone="Asia/Tokyo"), call("get_time", zone="../etc"))
    assert kith.ask("hi").statuses == ["done", "failed"]


def test_use_tool_is_no_way_around_the_gate(kith, model, home):
    model.say(call("use_tool", name="write_file", arguments={"path": "a.txt", "content": "x"}))
    assert kith.ask("hi").statuses == ["denied"]
    assert not (home.workspace / "a.txt").exists()
