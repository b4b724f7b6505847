"""Reading an answer in OpenAI's chat format, as the servers that claim it really send it."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import AliasPath, Field, JsonValue, ValidationError
from pydantic_core import to_json

from kith.core.entries import Call, Usage
from kith.core.prompt import Finish, Words
from kith.core.shape import Shape
from kith.models.errors import CutOff, ModelFailed
from kith.models.reasoning import ReasoningSplitter

MOST_CHARACTERS = 1_000_000
MOST_CALLS = 64


class _Function(Shape):
    name: str | None = None
    arguments: JsonValue = None


class _CallPiece(Shape):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None


class _Part(Shape):
    text: str = ""


class _Delta(Shape):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None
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


class Reader:
    def __init__(self, title: str) -> None:
        self.complete = False
        self._title = title
        self._splitter = ReasoningSplitter()
        self._calls: list[_OpenCall] = []
        self._usage: Usage | None = None
        self._too_long = False
        self._size = 0

    def read(self, payload: str) -> Iterator[Words]:
        if payload.strip() in ("", "[DONE]"):
            self.complete |= bool(payload.strip())
            return
        try:
            chunk = _Chunk.model_validate_json(payload)
        except ValidationError:
            raise ModelFailed(
                f"{self._title} sent something that is not a chat answer: {payload!r:.80}. "
                "Check the address, which usually ends in /v1."
            ) from None

        if chunk.error:
            raise ModelFailed(f"{self._title} failed: {error_text(chunk.error):.400}. Try again.")
        if usage := chunk.usage:
            self._usage = Usage(
                input=usage.prompt_tokens or 0,
                output=usage.completion_tokens or 0,
                cached=usage.cached or 0,
            )
        for choice in (chunk.choices or [])[:1]:
            if delta := choice.delta or choice.message:
                yield from self._take(delta)
            self.complete |= bool(choice.finish_reason or (choice.message and not choice.delta))
            self._too_long |= choice.finish_reason == "length"

    def finish(self) -> Iterator[Words | Finish]:
        if not self.complete:
            raise CutOff(f"{self._title} was cut off before it finished. Try again.")
        yield from self._splitter.finish()
        calls = (Call(id=c.id, name=c.name, arguments=c.arguments) for c in self._calls)
        yield Finish(tuple(calls), self._usage, self._too_long)

    def _take(self, delta: _Delta) -> Iterator[Words]:
        reasoning = delta.reasoning_content or delta.reasoning or ""
        content = delta.content or delta.refusal or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content)
        self._size += len(reasoning) + len(text)
        for piece in delta.tool_calls or ():
            self._extend_call(piece)
        if self._size > MOST_CHARACTERS or len(self._calls) > MOST_CALLS:
            raise ModelFailed(f"{self._title} did not stop writing. Try again, or pick another.")

        if reasoning:
            yield Words("reasoning", reasoning)
        if text:
            yield from self._splitter.feed(text)

    def _extend_call(self, piece: _CallPiece) -> None:
        """Servers leave out the index or the id, give every call index 0, or repeat the name."""
        function = piece.function or _Function()
        call = next((c for c in reversed(self._calls) if piece.index in (None, c.index)), None)
        if call is None or (function.name and call.name and _begins_anew(piece, call)):
            call = _OpenCall(piece.index, piece.id or "")
            self._calls.append(call)

        if function.name and function.name != call.name:
            call.name += function.name
        if (more := function.arguments) is not None:
            text = more if isinstance(more, str) else to_json(more).decode()
            call.arguments += text
            self._size += len(text)


def _begins_anew(piece: _CallPiece, call: _OpenCall) -> bool:
    if piece.id and call.id:
        return piece.id != call.id
    arguments = piece.function.arguments if piece.function else None
    opens = isinstance(arguments, dict) or str(arguments).startswith("{")
    return opens and call.arguments.rstrip().endswith("}")


def error_text(error: JsonValue) -> str:
    """The message in an error body, however the server nests it."""
    if isinstance(error, list) and error:
        return error_text(error[0])
    if isinstance(error, dict):
        for key in ("error", "message", "detail", "msg"):
            if error.get(key):
                return error_text(error[key])
    return str(error or "")
