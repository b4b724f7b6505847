"""A call that a model writes as text is taken as a call, and an example stays text."""

import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kith.agent.toolbox import unpack
from kith.agent.written_calls import Sieve
from tests.harness.model import CUT, call

JSON = '{"name": "read_file", "arguments": {"path": "a.txt"}}'
TAGGED = f"<tool_call>\n{JSON}\n</tool_call>"
XML = "<function=read_file>\n<parameter=path>\na.txt\n</parameter>\n</function>"
READ = ("read_file", {"path": "a.txt"})

CALLS = [  # what is written, what is shown, and how many calls
    *(
        (written, "", 1)
        for written in (
            JSON,
            TAGGED,
            XML,
            f"<tool_call>{JSON}",
            f"<tool_call>\n{XML}\n</tool_call>",
            f"<tools>\n{JSON}\n</tools>",
            f"```json\n{json.dumps(json.loads(JSON), indent=2)}\n```",
            f"```\n{TAGGED}\n```\n",
            f"[TOOL_CALLS] [{JSON}]",
            f"<|tool_call|>[{JSON}]",
            '[TOOL_CALLS]read_file[ARGS]{"path": "a.txt"}',
            '[TOOL_CALLS]read_file{"path": "a.txt"}',
            '<function=read_file>{"path": "a.txt"}</function>',
            '<|python_tag|>{"name": "read_file", "parameters": {"path": "a.txt"}}<|eom_id|>',
            '{"type": "function", "name": "read_file", "parameters": {"path": "a.txt"}}',
            '<tool_call>{"arguments": {"path": "a.txt"}, "name": "read_file"}</tool_call>',
            '{"name": "read_file", "arguments": "{\\"path\\": \\"a.txt\\"}"}',
        )
    ),
    (f"{TAGGED}\n{TAGGED}", "", 2),
    (f"{JSON}; {JSON}", "", 2),
    (f"One moment, `a` [1].{TAGGED}", "One moment, `a` [1].", 1),
    (f"I'll open it.\n\n```json\n{JSON}\n```", "I'll open it.\n\n", 1),
    (f"{TAGGED}\nOne moment.", "One moment.", 1),
]
TEXTS = [
    f"Here is an example:\n```json\n{JSON}\n```",
    f"Let me show you the format:\n```json\n{JSON}\n```",
    f"I'll explain.\n```json\n{JSON}\n```\nThe name picks the tool.",
    f"The call {JSON} reads a file.",
    f"{JSON} is how a call is written.",
    f"Qwen writes `{TAGGED}`",
    f"This is its output:\n```\nlog\n{TAGGED}\n```",
    f"The page says: {XML}",
    f"Part way down is {XML}, which I ignored.",
    f"From the page:\n> {TAGGED}",
    "Qwen puts calls in <tool_call> tags, and Mistral after [TOOL_CALLS] alone.",
    '{"name": "Ada", "arguments": {"born": 1815}}',
    '<tool_call>{"name": "launch", "arguments": {}}</tool_call>',
    '{"name": "read_file", "description": "Reads.", "parameters": {"type": "object"}}',
    '{"name": "read_file"}',
    '{"arguments": {"for": 2, "against": 1}}',
    "a < b, [x] and {y}, then ``` and <",
]


def sieve():
    return Sieve({"read_file"}.__contains__, lambda text: False)


def sifted(text, cuts=(), is_cut=False):
    through = sieve()
    ends = [0, *sorted(cut % (len(text) + 1) for cut in cuts), len(text)]
    shown = "".join(through.feed(text[start:end]) for start, end in pairwise(ends))
    rest, calls = through.finish(is_cut=is_cut)
    return shown + rest, [unpack(made) for made in calls]


@pytest.mark.parametrize(("written", "shown", "count"), CALLS + [(t, t, 0) for t in TEXTS])
def test_each_form_is_read_the_same_wherever_it_breaks(written, shown, count):
    for cuts in (range(len(written)), *([at] for at in range(len(written)))):
        assert sifted(written, cuts) == (shown, [READ] * count)


@given(st.sampled_from(CALLS), st.integers(0, 200))
def test_a_stream_that_is_lost_at_any_point_has_shown_nothing_of_a_call(case, end):
    written, shown, _ = case
    through = sieve()
    assert shown.startswith("".join(map(through.feed, written[:end])))


PIECES = [*'<[{`"}]>\n ', "```", "<tool_call>", "[TOOL_CALLS]", "I'll do it.\n", "like", JSON, XML]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.lists(st.integers(0, 500)))
def test_any_text_gives_the_same_in_any_chunks_and_loses_nothing_without_a_call(text, cuts):
    shown, calls = sifted(text)
    assert sifted(text, cuts) == (shown, calls)
    assert calls or shown == text


@pytest.mark.parametrize(
    "text",
    ["Hello", "if a < b", "see [1", "```python", '{"name": "Ada"', "Use this:\n```json\n{"],
)
def test_ordinary_text_is_passed_on_at_once(text):
    assert sieve().feed(text) == text


@pytest.mark.parametrize(
    "written",
    [
        TAGGED[:-20],
        JSON[:-1],
        XML[:-30],
        f"Right. {TAGGED[:-20]}",
        JSON.replace("a.txt", "\\ud83d"),
    ],
)
def test_a_call_that_is_broken_off_has_no_arguments_to_run_with(written):
    shown, calls = sifted(written, is_cut=True)
    assert ("read_file" in shown, calls) == (False, [("read_file", None)])


def test_a_written_call_goes_through_the_gate_and_returns_as_a_real_one(kith, model, home):
    written = '<tool_call>{"name": "write_file", "arguments": {"path": "a", "content": "1\n2"}}'
    model.say(*written).say("As you wish.")
    refused = kith.ask("keep it", answers=["no"])
    assert (refused.statuses, refused.text) == (["denied"], "As you wish.")
    assert "write_file" not in str([e for e in refused.events if e["type"] == "written"])
    assert model.requests[-1]["messages"][-2]["tool_calls"][0]["function"]["name"] == "write_file"

    model.say(written)
    assert kith.ask("keep it", answers=["once"]).statuses == ["done"]
    assert (home.workspace / "a").read_text() == "1\n2"

    model.say("Right. ", written, CUT)
    lost = kith.ask("keep it")
    assert (lost.text, lost.steps) == ("Right. ", [])


def test_a_call_that_is_quoted_or_repeated_or_was_never_offered_does_not_run(kith, model, home):
    home.write("call.json", json.dumps(json.loads(JSON), indent=2))
    model.say(JSON)
    quoted = kith.ask("print @call.json")
    assert (quoted.text, len(quoted.steps)) == (JSON, 1)

    model.say(TAGGED, call("read_file", path="a.txt"))
    assert len(kith.ask("read it").steps) == 1

    model.listing["supported_parameters"] = []
    kith.use(model, "plain")
    model.say(TAGGED)
    plain = kith.ask("read it")
    assert (plain.text, plain.steps) == (TAGGED, [])
