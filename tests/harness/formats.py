"""What each wire format demands of a request. The makers' own SDK types check its shape."""

import json
from functools import cache
from itertools import pairwise

from anthropic.types.message_create_params import MessageCreateParamsStreaming
from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming
from openai.types.responses.response_create_params import ResponseCreateParamsStreaming
from pydantic import ConfigDict, TypeAdapter

_SHAPES = {
    "openai": CompletionCreateParamsStreaming,
    "responses": ResponseCreateParamsStreaming,
    "anthropic": MessageCreateParamsStreaming,
}


@cache
def _adapter(api):
    return TypeAdapter(list[_SHAPES[api]], config=ConfigDict(arbitrary_types_allowed=True))


def _walk(value):
    """pydantic checks the items of an Iterable only as they are taken."""
    if isinstance(value, dict):
        value = value.values()
    for item in value if hasattr(value, "__iter__") and not isinstance(value, str) else ():
        _walk(item)


def check_request(api, body):
    if api in _SHAPES:
        _walk(_adapter(api).validate_python([body], extra="forbid"))
    turns = list({"anthropic": _anthropic, "responses": _responses}.get(api, _chat)(body))

    assert turns[0][0] == "user"
    unanswered, ids = [], [value for kind, value in turns if kind == "call"]
    assert len(ids) == len(set(ids))
    for kind, value in turns:
        if kind == "call":
            unanswered.append(value)
        elif kind == "result":
            assert value == unanswered.pop(0)
        else:
            assert not unanswered
    assert not unanswered


def _chat(body):
    for message in body["messages"][1:]:
        is_result = message["role"] == "tool"
        yield ("result", message["tool_call_id"]) if is_result else (message["role"], None)
        yield from (("call", call["id"]) for call in message.get("tool_calls", ()))


def _responses(body):
    for item in body["input"]:
        if item["type"] == "function_call":
            assert isinstance(json.loads(item["arguments"]), dict)
        kind = {"function_call": "call", "function_call_output": "result"}.get(item["type"])
        yield kind or item.get("role", "assistant"), item.get("call_id")


def _anthropic(body):
    assert all(a["role"] != b["role"] for a, b in pairwise(body["messages"]))
    assert json.dumps(body).count('"cache_control"') <= 4
    for message in body["messages"]:
        assert message["content"]
        for block in message["content"]:
            assert block.get("text", "some").strip()
            kind = {"tool_use": "call", "tool_result": "result"}.get(block["type"], message["role"])
            yield kind, block.get("id") or block.get("tool_use_id")
