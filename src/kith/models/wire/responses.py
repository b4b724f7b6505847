"""OpenAI's Responses format. Nothing is stored there, so its reasoning travels with Kith."""

from collections.abc import Iterator
from typing import Any

from pydantic import AliasPath, Field, JsonValue

from kith.core.entries import Call, Usage
from kith.core.prompt import Prompt, Speech, Words
from kith.core.shape import Shape
from kith.models.failures import failure_in_stream
from kith.models.model import Endpoint
from kith.models.wire.reader import Reader

PATH = "/responses"
_TEXT = ("response.output_text.delta", "response.refusal.delta")
_REASONING = ("response.reasoning_summary_text.delta", "response.reasoning_text.delta")


def request(endpoint: Endpoint, prompt: Prompt) -> dict[str, Any]:
    history = prompt.sealed_in_this_turn_only().history
    body = {
        "instructions": prompt.rules,
        "input": [item for speech in history for item in _items(speech, prompt.data_urls(speech))],
        "store": False,
        **({"max_output_tokens": prompt.longest} if prompt.longest else {}),
    }
    # A strict schema may have no optional argument.
    tools = [
        {"type": "function", "strict": False, "name": tool.name}
        | {"description": tool.description, "parameters": tool.parameters}
        for tool in prompt.tools
    ]
    return body | ({"tools": tools} if tools else {})


def _items(speech: Speech, pictures: list[str]) -> Iterator[dict[str, Any]]:
    items: Any = speech.sealed and speech.sealed.data["output"]
    if not items:
        images = [{"type": "input_image", "image_url": url, "detail": "auto"} for url in pictures]
        content = [*images, {"type": "input_text", "text": speech.text}] if images else speech.text
        said = {"type": "message", "role": speech.role, "content": content}
        items = [said] if speech.text or not speech.calls else []
        items += [
            {"type": "function_call", "call_id": c.id, "name": c.name, "arguments": c.arguments}
            for c, _ in speech.calls
        ]
    yield from items
    ids = [item["call_id"] for item in items if item["type"] == "function_call"]
    for call, (_, result) in zip(ids, speech.calls, strict=True):
        yield {"type": "function_call_output", "call_id": call, "output": result}


class _Usage(Shape):
    input_tokens: int = 0
    output_tokens: int = 0
    cached: int = Field(
        default=0, validation_alias=AliasPath("input_tokens_details", "cached_tokens")
    )
    stored: int | None = Field(
        default=None, validation_alias=AliasPath("input_tokens_details", "cache_write_tokens")
    )


class _Response(Shape):
    status: str | None = None
    output: list[dict[str, Any]] | None = None
    usage: _Usage | None = None
    error: JsonValue = None
    ended_by: str | None = Field(
        default=None, validation_alias=AliasPath("incomplete_details", "reason")
    )


class _Event(_Response):
    type: str = ""
    delta: JsonValue = None
    item: dict[str, Any] | None = None
    response: _Response | None = None
    code: JsonValue = None
    message: str | None = None


class ResponsesReader(Reader):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._items: list[dict[str, Any]] = []

    def read(self, payload: str) -> Iterator[Words]:
        event = self._parsed(_Event, payload)
        response = event.response or event
        if response.error or event.type == "error":
            error = response.error or {"code": event.code, "message": event.message}
            raise failure_in_stream(self._title, error)

        if event.type in _TEXT:
            yield from self._words(str(event.delta or ""))
        elif event.type in _REASONING:
            yield from self._words(reasoning=str(event.delta or ""))
        elif event.delta:
            self._count(str(event.delta))
        elif event.type == "response.output_item.done" and event.item:
            self._items.append(event.item)
            self._count("", len(self._calls()))
        if response.status in ("completed", "incomplete"):
            yield from self._end(response, is_streamed=bool(event.type))

    def _end(self, response: _Response, *, is_streamed: bool) -> Iterator[Words]:
        if response.ended_by == "content_filter":
            raise self._declined()
        self.complete = self.over = True
        self._too_long = response.status == "incomplete"
        self._items = response.output or self._items
        if usage := response.usage:
            self._usage = Usage(
                input=usage.input_tokens,
                output=usage.output_tokens,
                cached=usage.cached,
                stored=usage.stored or 0,
            )
        for item in () if is_streamed else self._items:
            for part in item.get("content") or () if item.get("type") == "message" else ():
                yield from self._words(part.get("text") or part.get("refusal") or "")

    def _calls(self) -> list[Call]:
        return [
            Call(
                id=str(item.get("call_id")),
                name=str(item.get("name")),
                arguments=str(item.get("arguments", "")),
            )
            for item in self._items
            if item.get("type") == "function_call"
        ]

    def _sealed(self) -> dict[str, JsonValue]:
        has_reasoning = any(item.get("encrypted_content") for item in self._items)
        return {"output": list(self._items)} if has_reasoning else {}
