"""Whatever the record holds, the history is valid and fits."""

import json
from dataclasses import replace
from itertools import pairwise
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic_core import to_jsonable_python

from kith.agent.window import fit
from kith.core.cards import Picture
from kith.core.entries import Call, Message, Notice, Reply, Step
from kith.core.prompt import Prompt, ToolSpec
from kith.core.tokens import estimate
from kith.models.exchange import wire_for
from kith.models.model import Endpoint
from kith.models.settings import Api
from tests.harness.formats import check_request
from tests.harness.model import DEFAULT_REPLY, ScriptedModel, call
from tests.harness.pictures import pictures_in, text_of

texts = st.sampled_from(["", " ", "a few words", "many words " * 300, "漢字" * 4000])
steps = st.tuples(
    st.sampled_from(["done", "failed", "denied", "refused", "pending", "waiting", "running"]),
    st.sampled_from(['{"path": "a"}', '{"cut', "", "null", json.dumps({"text": "x " * 9000})]),
    texts,
    st.sampled_from([None, None, Picture(path="a.png", width=400, height=300)]),
)
replies = st.tuples(texts, st.sampled_from(["done", "cut", "stopped"]), st.lists(steps, max_size=3))


def record_of(turns):
    entries = []
    for rounds in turns:
        turn = len(entries) + 1

        def add(kind, turn=turn, **fields):
            entries.append(kind(id=len(entries) + 1, conversation="c", turn=turn, **fields))
            return len(entries)

        add(Message, text=f"question {turn}")
        for text, state, made in rounds:
            reply = add(Reply, text=text, state="done" if made else state)
            for status, arguments, output, picture in made:
                made_call = Call(id=str(len(entries)), name="read_file", arguments=arguments)
                fields = {
                    "origin": "model",
                    "tool": "read_file",
                    "title": "Read",
                    "call": made_call,
                    "card": picture if status == "done" else None,
                }
                add(Step, reply=reply, status=status, output=output, **fields)
            add(Notice, text="for the person only")
    return entries


@given(st.lists(st.lists(replies, max_size=3), min_size=1, max_size=4), st.booleans(), st.data())
def test_every_cut_of_the_record_gives_a_valid_request_in_each_format_that_fits(
    turns, with_tools, data
):
    entries = record_of(turns)
    entries = entries[: data.draw(st.integers(1, len(entries)))]
    prefix = Prompt(
        "rules", (ToolSpec("read_file", "Read.", {"type": "object"}),) if with_tools else ()
    )
    prompt, bodies = fit(prefix, entries, 4096).prompt, {}
    prompt = replace(prompt, jpegs={entry.id: b"a jpeg" for entry in entries})
    shown = [picture.step for speech in prompt.history for picture in speech.pictures]
    own = [e.id for e in entries if e.turn == entries[-1].turn and getattr(e, "card", None)]
    assert shown[len(shown) - len(own) :] == own
    for api in get_args(Api):
        body = wire_for(api).request(
            Endpoint(None, "http://a.example/v1", None, "", api=api), prompt
        )
        bodies[api] = to_jsonable_python(body) | {"model": "m", "stream": True}
        check_request(api, bodies[api])
        assert f"question {entries[-1].turn}" in str(body)
        assert pictures_in(api, bodies[api]) == [b"a jpeg"] * len(shown)
    _, *messages = bodies["openai"]["messages"]

    assert messages[0]["role"] == "user"
    assert f"question {entries[-1].turn}" in str(messages)
    assert "for the person only" not in str(messages)
    roles = [message["role"] for message in messages]
    assert all(a != b or a == "tool" for a, b in pairwise(roles))
    assert ("tool", "user") not in pairwise(roles)

    unanswered, size = [], len(shown) * 400 * 300 // 750
    for message in messages:
        if message["role"] == "tool":
            assert message["tool_call_id"] == unanswered.pop(0)
        else:
            assert not unanswered
        size += estimate(text_of(message))
        for made in message.get("tool_calls", ()):
            unanswered.append(made["id"])
            size += estimate(made["function"]["arguments"])
            assert isinstance(json.loads(made["function"]["arguments"]), dict)
    assert not unanswered
    assert size <= 3072


def stored(kith, conversation):
    last = kith.entries(conversation)
    earlier = kith.get(f"/api/chat/conversations/{conversation}/entries", before=last[0]["id"])
    return earlier["entries"] + last


@pytest.mark.parametrize(
    ("said", "window"),
    [
        ("This model's maximum context length is 3000 tokens. You sent 3500", 3000),
        ("prompt is too long: 3500 tokens > 3000 maximum", 3000),
        ("request (3500 tokens) exceeds the available context size (3000 tokens)", 3000),
        ("context length exceeded", None),
    ],
)
def test_a_window_that_proves_smaller_than_listed_is_remembered(kith, said, window):
    class Smaller(ScriptedModel):
        refused = 0

        def respond(self, exchange):
            if len(exchange.body) < 14_000:
                return super().respond(exchange)
            self.refused += 1
            return exchange.answer({"error": {"message": said}}, 400)

    with Smaller() as small:
        kith.use(small, "small")
        conversation = None
        for _ in range(60):
            conversation = kith.ask("and so on " * 40, conversation).conversation
    assert (small.refused, len(small.requests)) == (1 if window else 2, 60)
    replies = [entry for entry in kith.entries(conversation) if entry["kind"] == "reply"]
    assert window is None or replies[-1]["fill"]["window"] == window


def test_a_server_that_refuses_even_a_short_message_is_quoted(kith, model):
    for _ in range(4):
        model.refuse(400, "maximum context length is 4096 tokens")
    assert "is 4096 tokens" in kith.ask("short").error["text"]


def test_a_long_conversation_fits_a_small_window_and_seldom_breaks_its_prefix(kith, model):
    kith.use(model, window=4096)
    conversation = None
    for number in range(60):
        conversation = kith.ask(f"number {number} " + "and so on " * 40, conversation).conversation

    sent = [request["messages"] for request in model.requests]
    assert max(len(json.dumps(messages)) for messages in sent) < 4096 * 4
    assert 1 <= sum(a[1] != b[1] for a, b in pairwise(sent)) <= 8
    assert "number 0 " not in model.last_prompt

    kith.use(model, "large")
    kith.ask("and with more room?", conversation)
    assert "number 0 " not in model.last_prompt  # months of talk are not sent for a model's sake

    for summary in (entry for entry in stored(kith, conversation) if entry["kind"] == "summary"):
        kith.call("PUT", f"/api/chat/summaries/{summary['id']}/undone", {"undone": True})
    kith.ask("and with the summaries undone?", conversation)
    assert "number 0 " in model.last_prompt


def test_a_message_too_long_for_the_model_is_kept_and_costs_no_history(kith, model):
    kith.use(model, window=4096)
    conversation = kith.ask("my name is Jo").conversation
    told = kith.ask("long " * 8000, conversation)

    assert "4,096 tokens" in told.error["text"]
    assert len(kith.entries(conversation)[2]["text"]) == 39_999
    assert kith.ask("who am I?", conversation).text == DEFAULT_REPLY
    assert "my name is Jo" in model.last_prompt


def test_large_results_give_way_before_the_talk_does(kith, model, home):
    kith.use(model, window=8192)
    for name in "ab":
        home.write(f"{name}.txt", "a line of text\n" * 1000)
    conversation = kith.ask("my name is Jo").conversation
    model.say(call("read_file", path="a.txt")).say(call("read_file", path="b.txt"))
    model.say("ONE or TWO?")
    kith.ask("compare them", conversation)

    for text in ("the second one", "and now @a.txt", "thanks", "bye"):
        kith.ask(text, conversation)
        assert "my name is Jo" in model.last_prompt
        assert "ONE or TWO?" in model.last_prompt
    earlier, later = (request["messages"] for request in model.requests[-2:])
    assert later[: len(earlier)] == earlier
