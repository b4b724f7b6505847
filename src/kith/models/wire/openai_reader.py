"""Reading an answer in OpenAI's chat format, as the servers that claim it really send it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Any

from pydantic import AliasPath, Field, JsonValue
from pydantic_core import to_json

from kith.core.entries import Call, Usage
from kith.core.prompt import Words
from kith.core.shape import Shape
from kith.models.failures import cut_off, failure_in_stream
from kith.models.model import Endpoint
from kith.models.providers import provider_at
from kith.models.wire.reader import Reader


class _Function(Shape):
    name: str | None = None
    arguments: JsonValue = None


class _CallPiece(Shape):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None
    extra_content: JsonValue = None  # Gemini's signature


class _Part(Shape):
    text: str = ""


class _Delta(Shape):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None
    reasoning_details: list[dict[str, Any]] | None = None  # OpenRouter's signed pieces
    tool_calls: list[_CallPiece] | None = None


class _Choice(Shape):
    delta: _Delta | None = None
    message: _Delta | None = None
    finish_reason: str | None = None


class _Usage(Shape):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    cached: int | None = Field(
        default=None, validation_alias=AliasPath("prompt_tokens_details", "cached_tokens")
    )
    stored: int | None = Field(
        default=None, validation_alias=AliasPath("prompt_tokens_details", "cache_write_tokens")
    )
    cost: JsonValue = None  # a number from OpenRouter, and other shapes elsewhere
    is_byok: bool | None = None
    upstream: JsonValue = Field(
        default=None, validation_alias=AliasPath("cost_details", "upstream_inference_cost")
    )

    @property
    def dollars(self) -> float | None:
        """With the person's own key for the provider behind it, `cost` is only OpenRouter's fee."""
        parts = [self.cost, self.upstream] if self.is_byok else [self.cost]
        known = [part for part in parts if isinstance(part, int | float) and 0 <= part < inf]
        return sum(known) if len(known) == len(parts) else None


class _Chunk(Shape):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: JsonValue = None


@dataclass
class _OpenCall:
    index: int | None
    id: str
    name: str = ""
    arguments: str = ""
    signature: JsonValue = None


class ChatReader(Reader):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._open: list[_OpenCall] = []
        self._keeps_reasoning = provider_at(endpoint.url).wants_its_reasoning
        self._reasoning: list[str] = []
        self._details: list[dict[str, Any]] = []

    def read(self, payload: str) -> Iterator[Words]:
        if payload.strip() == "[DONE]":
            self.complete = self.over = True
            return
        chunk = self._parsed(_Chunk, payload)
        if chunk.error:
            raise failure_in_stream(self._title, chunk.error)
        if usage := chunk.usage:
            self._usage = Usage(
                input=usage.prompt_tokens or 0,
                output=usage.completion_tokens or 0,
                cached=usage.cached or 0,
                stored=usage.stored or 0,
                cost=usage.dollars,
            )
        for choice in (chunk.choices or [])[:1]:
            if delta := choice.delta or choice.message:
                yield from self._take(delta)
            self.complete |= bool(choice.finish_reason or (choice.message and not choice.delta))
            self._too_long |= choice.finish_reason in ("length", "model_length")
            if choice.finish_reason == "content_filter":
                raise self._declined()
            if choice.finish_reason in (
                "error",
                "abort",
                "aborted",
                "insufficient_system_resource",
            ):
                raise cut_off(self._title)

    def _calls(self) -> list[Call]:
        return [Call(id=c.id, name=c.name, arguments=c.arguments) for c in self._open]

    def _sealed(self) -> dict[str, JsonValue]:
        signatures = [call.signature for call in self._open]
        kept: dict[str, Any] = {
            "signatures": any(signatures) and signatures,
            "reasoning_details": self._details,
            "reasoning_content": self._keeps_reasoning and "".join(self._reasoning),
        }
        return {name: value for name, value in kept.items() if value}

    def _take(self, delta: _Delta) -> Iterator[Words]:
        content = delta.content or delta.refusal or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content)
        for piece in delta.tool_calls or ():
            self._extend_call(piece)
        for detail in delta.reasoning_details or ():
            self._extend_details(detail)
        self._reasoning += filter(None, [delta.reasoning_content])
        yield from self._words(text, delta.reasoning_content or delta.reasoning or "")

    def _extend_details(self, piece: dict[str, Any]) -> None:
        """A signature is for the whole of a text that came in pieces."""
        self._count(str(piece.get("text") or piece.get("summary") or piece.get("data")))
        last = self._details[-1] if self._details else {}
        part = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(
            str(piece.get("type"))
        )
        if part and all(last.get(key) == piece.get(key) for key in ("type", "index")):
            whole = f"{last.get(part) or ''}{piece.get(part) or ''}"
            last |= {key: value for key, value in piece.items() if value} | {part: whole}
        else:
            self._details.append(piece)

    def _extend_call(self, piece: _CallPiece) -> None:
        """Servers leave out the index or the id, give every call index 0, or repeat the name."""
        function = piece.function or _Function()
        call = next((c for c in reversed(self._open) if piece.index in (None, c.index)), None)
        if call is None or (function.name and call.name and _begins_anew(piece, call)):
            call = _OpenCall(piece.index, piece.id or "")
            self._open.append(call)

        call.signature = piece.extra_content or call.signature
        if function.name and function.name != call.name:
            call.name += function.name
        if (more := function.arguments) is not None:
            text = more if isinstance(more, str) else to_json(more).decode()
            call.arguments += text
            self._count(text)
        self._count(function.name or "", len(self._open))


def _begins_anew(piece: _CallPiece, call: _OpenCall) -> bool:
    if piece.id and call.id:
        return piece.id != call.id
    arguments = piece.function.arguments if piece.function else None
    opens = isinstance(arguments, dict) or str(arguments).startswith("{")
    return opens and call.arguments.rstrip().endswith("}")
