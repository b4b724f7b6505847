"""Anthropic's Messages format, with prompt caching and signed thinking."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import Field, JsonValue
from pydantic_core import from_json, to_json

from kith.core.entries import Call, Usage
from kith.core.prompt import Prompt, Speech, Words
from kith.core.shape import Shape
from kith.models.failures import failure_in_stream
from kith.models.model import Endpoint
from kith.models.wire.reader import Reader

PATH = "/v1/messages"
LONGEST_REPLY = 4096  # the format needs a limit, and every model takes this one
_CACHED = {"cache_control": {"type": "ephemeral"}}


def request(endpoint: Endpoint, prompt: Prompt) -> dict[str, Any]:
    """One cache mark serves every conversation, and the other this one's next request."""
    history = prompt.sealed_in_this_turn_only().history
    messages = [
        message for speech in history for message in _messages(speech, prompt.encoded(speech))
    ]
    if messages:
        messages[-1]["content"][-1] |= _CACHED
    body = {
        "max_tokens": prompt.longest or endpoint.longest_reply or LONGEST_REPLY,
        "system": [{"type": "text", "text": prompt.rules, **_CACHED}],
        "messages": messages,
    }
    tools = [
        {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
        for tool in prompt.tools
    ]
    return body | ({"tools": tools} if tools else {})


def _messages(speech: Speech, pictures: list[str]) -> Iterator[dict[str, Any]]:
    blocks: Any = speech.sealed and speech.sealed.data["content"]
    if not blocks:
        text = speech.text if speech.text.strip() or speech.calls else "…"  # none may be blank
        blocks = [{"type": "text", "text": text}] if text.strip() else []
        blocks += [
            {
                "type": "tool_use",
                "id": call.id,
                "name": call.name,
                "input": from_json(call.arguments),
            }
            for call, _ in speech.calls
        ]
    images = [
        {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": picture}}
        for picture in pictures
    ]
    yield {"role": speech.role, "content": images + blocks}

    ids = [block["id"] for block in blocks if block["type"] == "tool_use"]
    results = [
        {"type": "tool_result", "tool_use_id": call, "content": result}
        for call, (_, result) in zip(ids, speech.calls, strict=True)
    ]
    if results:
        yield {"role": "user", "content": results}


class _Delta(Shape):
    text: str = ""
    thinking: str = ""
    signature: str = ""
    partial_json: str = ""
    stop_reason: str | None = None


class _Message(Shape):
    content: list[dict[str, Any]] = Field(default_factory=list)
    stop_reason: str | None = None
    usage: dict[str, JsonValue] = Field(default_factory=dict)


class _Event(_Message):
    type: str
    index: int = 0
    message: _Message | None = None
    content_block: dict[str, Any] | None = None
    delta: _Delta | None = None
    error: JsonValue = None


class AnthropicReader(Reader):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._blocks: dict[int, dict[str, Any]] = {}
        self._inputs: dict[int, str] = {}
        self._counts: dict[str, int] = {}

    def read(self, payload: str) -> Iterator[Words]:
        event = self._parsed(_Event, payload)
        if event.error:
            raise failure_in_stream(self._title, event.error)

        begun = {event.index: event.content_block} if event.content_block else {}
        for index, block in (begun or dict(enumerate(event.content))).items():
            self._blocks[index] = block
            self._count(str(block))
            yield from self._words(str(block.get("text") or ""), str(block.get("thinking") or ""))
        if (delta := event.delta) and event.type == "content_block_delta":
            self._extend(event.index, delta)
            yield from self._words(delta.text, delta.thinking)

        self._note_usage((event.message or event).usage)
        if stop := event.stop_reason or (delta and delta.stop_reason):
            if stop == "refusal":
                raise self._declined()
            self.complete = True
            self._too_long = stop in ("max_tokens", "model_context_window_exceeded")
        self.over = event.type == "message_stop"

    def _extend(self, index: int, delta: _Delta) -> None:
        block = self._blocks.get(index, {})
        self._count(delta.signature + delta.partial_json)
        self._inputs[index] = self._inputs.get(index, "") + delta.partial_json
        for part in ("text", "thinking", "signature"):
            if more := getattr(delta, part):
                block[part] = (block.get(part) or "") + more

    def _note_usage(self, usage: dict[str, JsonValue]) -> None:
        """Each count is a total so far. What the cache read or wrote is not in `input_tokens`."""
        self._counts |= {name: count for name, count in usage.items() if isinstance(count, int)}
        if counts := self._counts:
            self._usage = Usage(
                input=sum(n for name, n in counts.items() if name.endswith("input_tokens")),
                output=counts.get("output_tokens", 0),
                cached=counts.get("cache_read_input_tokens", 0),
                stored=counts.get("cache_creation_input_tokens", 0),
            )

    def _calls(self) -> list[Call]:
        return [
            Call(
                id=str(block.get("id")),
                name=str(block.get("name")),
                arguments=self._inputs.get(index) or to_json(block.get("input", {})).decode(),
            )
            for index, block in self._blocks.items()
            if block.get("type") == "tool_use"
        ]

    def _sealed(self) -> dict[str, JsonValue]:
        blocks = self._blocks
        with suppress(ValueError, KeyError):
            if any(block["type"].endswith("thinking") for block in blocks.values()):
                for index, text in self._inputs.items():
                    blocks[index] |= {"input": from_json(text)} if text else {}
                return {"content": [b for b in blocks.values() if b.get("text", "…").strip()]}
        return {}
