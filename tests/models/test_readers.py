"""Reading what servers really send."""

import asyncio
import csv
import json

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kith.core.prompt import Prompt
from kith.models import exchange
from kith.models.errors import ModelFailed, Overflow
from kith.models.model import Endpoint
from kith.models.wire.reasoning import ReasoningSplitter

APIS = {
    "openai-chat": "openai",
    "openai-responses": "responses",
    "anthropic": "anthropic",
    "ollama": "ollama",
}


@pytest.fixture(autouse=True)
def _one_try(monkeypatch):
    monkeypatch.setattr(exchange, "RETRIES", 0)


def read(body, status=200, content_type="text/event-stream", size=7, api="openai"):
    async def pieces():
        for start in range(0, len(body), size):
            yield body[start : start + size]
        if body.endswith(b"[DONE]\n\n"):
            await asyncio.Future()  # some servers leave the connection open

    async def run():
        response = httpx2.Response(status, headers={"content-type": content_type}, content=pieces())
        client = httpx2.AsyncClient(transport=httpx2.MockTransport(lambda _: response))
        endpoint = Endpoint(client, "http://model.example/v1", httpx2.Auth(), "The model", api=api)
        return [item async for item in exchange.stream(endpoint, Prompt("rules"))]

    *words, finish = asyncio.run(run())
    return joined(words, "text"), joined(words, "reasoning"), finish


def joined(words, part):
    return "".join(item.text for item in words if item.part == part)


def calls_in(*deltas):
    chunks = [{"choices": [{"delta": {"tool_calls": [delta]}}]} for delta in deltas]
    body = "".join(f"data: {json.dumps(chunk)}\r\n\r\n" for chunk in chunks) + "data: [DONE]\n\n"
    return [(call.name, json.loads(call.arguments)) for call in read(body.encode())[2].calls]


def piece(name=None, arguments="", **more):
    return {"function": {"name": name, "arguments": arguments}, **more}


@pytest.mark.parametrize("size", [1, 13, 100_000])
def test_recorded_answers_are_read_as_their_manifest_says(shared, size):
    folder = shared / "data" / "provider-streams"
    lines = (folder / "MANIFEST.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    rows = [row for row in rows if row["api"] in APIS or "error" in row["file"]]
    assert len(rows) >= 17

    for row in rows:
        expected, api = json.loads(row["expected"]), APIS.get(row["api"], "openai")
        recorded = ((folder / row["file"]).read_bytes(), int(row["status"]), row["content_type"])
        if "error" in expected:
            with pytest.raises(Overflow if row["status"] == "400" else ModelFailed) as failure:
                read(*recorded, size, api)
            assert " ".join(expected["error"].split()).rstrip(".") in str(failure.value)
            continue
        text, reasoning, finish = read(*recorded, size, api)
        calls = [{"name": c.name, "arguments": json.loads(c.arguments)} for c in finish.calls]
        assert (text, calls) == (expected["text"], expected["tool_calls"]), row["file"]
        assert len(reasoning) == expected.get("reasoning_chars", 0)
        assert finish.usage.model_dump(include={"input", "output"}) == expected["usage"]


@pytest.mark.parametrize(
    "deltas",
    [
        [piece("a", '{"n":', index=0), piece("b", "{}", index=1), piece(None, "1}", index=0)],
        [piece("a", '{"n":1}', index=0, id="x"), piece("b", "{}", index=0, id="y")],
        [piece("a", '{"n":1}', index=0, id=""), piece("b", "{}", index=0, id="")],
        [piece("a", '{"n":', id="x"), piece(None, "1}"), piece("b", "{}", id="y")],
        [piece("a", '{"n":', index=1), piece("a", "1}", index=1), piece("b", "{}", index=2)],
        [piece("a", {"n": 1}), piece("b", {})],
    ],
    ids=["interleaved", "one index", "empty ids", "no index", "repeated name", "objects"],
)
def test_calls_are_told_apart_however_they_are_numbered(deltas):
    assert calls_in(*deltas) == [("a", {"n": 1}), ("b", {})]


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        (b"<html>Welcome</html>", 200, "not a chat answer"),
        (b'{"hello": "world"}', 200, "cut off"),
        (b"<html>Bad gateway</html>", 502, "answered 502. Try again"),
        (b'{"error": {"message": "bad key"}}', 401, "bad key. Add the model again"),
        (b'[{"error": {"message": "slow down"}}]', 429, "slow down. Wait a little"),
        (b'{"detail": "Not Found"}', 404, "ends in /v1"),
    ],
)
def test_a_bad_answer_names_its_cause_and_fix(body, status, says):
    with pytest.raises(ModelFailed, match=says):
        read(body, status, "application/json")


@pytest.mark.parametrize("api", ["anthropic", "responses", "ollama"])
@pytest.mark.parametrize("body", [b"<html>", b'{"type": "ping"}', b"[]", b""])
def test_no_format_takes_what_is_no_answer_for_one(api, body):
    with pytest.raises(ModelFailed, match=r"not a chat answer|cut off"):
        read(body, 200, "application/json", api=api)


@pytest.mark.parametrize(
    ("api", "whole"),
    [
        (
            "anthropic",
            {
                "type": "message",
                "stop_reason": "end_turn",
                "content": [{"type": "text", "text": "a\u2028b"}],
            },
        ),
        (
            "responses",
            {
                "status": "completed",
                "output": [{"type": "message", "content": [{"text": "a\u2028b"}]}],
            },
        ),
        ("ollama", {"done": True, "message": {"content": "a\u2028b"}}),
    ],
)
@pytest.mark.parametrize("kind", ["application/json", "application/x-ndjson"])
def test_an_answer_that_is_not_streamed_is_read_whole(api, whole, kind):
    body = json.dumps(whole, ensure_ascii=False).encode()
    assert read(body, 200, kind, size=1, api=api)[0] == "a\u2028b"


def split(text, cuts):
    splitter, edges = ReasoningSplitter(), [0, *sorted(cuts), len(text)]
    pieces = [text[start:end] for start, end in zip(edges, edges[1:], strict=False)]  # noqa: RUF007
    words = [item for part in pieces for item in splitter.feed(part)] + list(splitter.finish())
    return joined(words, "reasoning"), joined(words, "text")


@given(st.sets(st.integers(0, 45)))
def test_reasoning_in_tags_is_never_the_reply_wherever_the_stream_breaks(cuts):
    assert split("\n<think>a < b </t</think>\n\nUse <think>.", cuts) == (
        "a < b </t",
        "Use <think>.",
    )
    assert split("<think>never closed </thi", cuts) == ("never closed </thi", "")
    assert split("<table> is a tag", cuts) == ("", "<table> is a tag")
