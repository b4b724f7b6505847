"""Ollama's own format, in which Kith can set the window that it fits its prompt to."""

from collections.abc import Iterator
from typing import Any

from pydantic import AliasPath, Field, JsonValue
from pydantic_core import from_json, to_json

from kith.core.entries import Call, Usage
from kith.core.prompt import Prompt, Words
from kith.core.shape import Shape
from kith.models.failures import failure_in_stream
from kith.models.model import Endpoint
from kith.models.wire.reader import Reader

PATH = "/api/chat"


def request(endpoint: Endpoint, prompt: Prompt) -> dict[str, Any]:
    """Without `truncate`, Ollama drops the start of a prompt that is too long, and says nothing."""
    body = {"messages": list(_messages(prompt)), "truncate": False}
    tools = [{"type": "function", "function": tool} for tool in prompt.tools]
    options = _given(num_ctx=endpoint.window, num_predict=prompt.longest)
    return body | _given(options=options, tools=tools)


def _given(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _messages(prompt: Prompt) -> Iterator[dict[str, Any]]:
    yield {"role": "system", "content": prompt.rules}
    for speech in prompt.history:
        calls = [
            {"id": call.id, "function": {"name": call.name, "arguments": from_json(call.arguments)}}
            for call, _ in speech.calls
        ]
        more = _given(tool_calls=calls, images=prompt.encoded(speech))
        yield {"role": speech.role, "content": speech.text} | more
        for call, result in speech.calls:
            yield {
                "role": "tool",
                "tool_name": call.name,
                "tool_call_id": call.id,
                "content": result,
            }


class _Call(Shape):
    name: str = Field(validation_alias=AliasPath("function", "name"))
    arguments: JsonValue = Field(default=None, validation_alias=AliasPath("function", "arguments"))


class _Message(Shape):
    content: str = ""
    thinking: str = ""
    tool_calls: list[_Call] | None = None


class _Line(Shape):
    message: _Message | None = None
    done: bool = False
    done_reason: str = ""
    prompt_eval_count: int = 0
    eval_count: int = 0
    error: JsonValue = None


class OllamaReader(Reader):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._made: list[Call] = []

    def read(self, payload: str) -> Iterator[Words]:
        line = self._parsed(_Line, payload)
        if line.error:
            raise failure_in_stream(self._title, line.error)
        if message := line.message:
            yield from self._words(message.content, message.thinking)
            for call in message.tool_calls or ():
                arguments = to_json(call.arguments or {}).decode()
                self._made.append(Call(id="", name=call.name, arguments=arguments))
                self._count(arguments, len(self._made))
        if line.done:
            self.complete = self.over = True
            self._too_long = line.done_reason == "length"
            self._usage = Usage(input=line.prompt_eval_count, output=line.eval_count)

    def _calls(self) -> list[Call]:
        return self._made
