"""The prompt stays small, and its prefix stays the same."""

import json
import time

import pytest

from tests.harness.model import call

HI_BUDGET = 798  # GPT-2 tokens: a seventh of the smallest peer's


@pytest.fixture(scope="module")
def gpt2():
    from tokenizers import Tokenizer

    try:
        return Tokenizer.from_pretrained("openai-community/gpt2").compile()
    except OSError:
        pytest.skip("needs huggingface.co, for the GPT-2 tokenizer")


def test_the_prompt_for_hi_is_within_its_budget(gpt2, kith, model):
    kith.ask("hi")
    tools = model.requests[0]["tools"]
    whole = model.last_prompt + json.dumps(tools, separators=(",", ":"))

    assert len(gpt2.encode(whole).ids) <= HI_BUDGET
    assert len(tools) <= 5


def test_each_request_begins_with_the_whole_of_the_one_before(kith, model, home):
    home.write("a.txt", "words")
    conversation = kith.ask("hi").conversation
    kith.set("timezone", "Asia/Tokyo")  # as good as hours passing
    model.say(call("read_file", path="a.txt"))
    for text in ("read it", "what time is it", "what did we say yesterday? @a.txt", "thanks"):
        kith.ask(text, conversation)

    for earlier, later in zip(model.requests, model.requests[1:], strict=False):
        assert later["tools"] == earlier["tools"]
        assert later["messages"][: len(earlier["messages"])] == earlier["messages"]
    assert "JST" in model.requests[-1]["messages"][-1]["content"]


def test_a_new_conversation_after_a_restart_has_the_same_prefix(home, model):
    home.json("model", "add", "scripted", "--url", model.url, "--model", "scripted")
    home.json("ask", "hi")
    home.json("config", "set", "timezone", "Asia/Tokyo")
    home.json("ask", "what did we discuss earlier?")

    first, second = model.requests
    assert (first["tools"], first["messages"][0]) == (second["tools"], second["messages"][0])


def test_no_model_call_is_made_after_a_turn(kith, model):
    kith.ask("hi")
    connections = len(model.seen)
    time.sleep(1.5)
    assert (len(model.requests), len(model.seen)) == (1, connections)


def test_a_model_without_tools_is_sent_none_and_told_of_none(kith, model, home):
    home.write("a.txt", "the canary")
    model.say(call("read_file", path="a.txt"))
    conversation = kith.ask("what did we discuss yesterday?").conversation
    model.listing["supported_parameters"] = ["temperature"]
    kith.use(model, "plain")
    kith.ask("and?", conversation)

    request = model.requests[-1]
    assert "tools" not in request
    assert {tuple(message) for message in request["messages"]} == {("role", "content")}
    assert "use_tool" not in model.last_prompt
    assert "the canary" in model.last_prompt
