"""The adapter for OpenAI's chat format: sending a prompt, and saying why that failed."""

import asyncio
import re
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, suppress
from typing import Any

import httpx2
from pydantic_core import from_json, to_json

from kith.core.prompt import Prompt
from kith.models.errors import (
    CutOff,
    ModelFailed,
    NotOffered,
    NoTools,
    Overflow,
    Unreachable,
    WrongKey,
)
from kith.models.model import Endpoint, Stream
from kith.models.openai_reader import Reader, error_text

LARGEST_BODY = 8_000_000
LAST_BYTES_SECONDS = 0.2

_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|prompt is too long|maximum (prompt length|number of tokens)"
    r"|too many tokens|reduce the length",
    re.IGNORECASE,
)
_NO_TOOLS = re.compile(
    r"not support (tool|function)|support tool use|enable-auto-tool-choice|requires --jinja",
    re.IGNORECASE,
)
_FIXES = {
    402: "Check the account's credit.",
    403: "Check that the key may use this model.",
    404: "Check the address, which usually ends in /v1, and the model's id.",
    429: "Wait a little and try again, or check the account's limits.",
}


def request_body(prompt: Prompt) -> dict[str, Any]:
    body: dict[str, Any] = {"messages": list(_messages(prompt))}
    if prompt.tools:
        body["tools"] = [{"type": "function", "function": tool} for tool in prompt.tools]
    return body


def _messages(prompt: Prompt) -> Iterator[dict[str, Any]]:
    yield {"role": "system", "content": prompt.rules}
    for speech in prompt.history:
        if not speech.calls:
            yield {"role": speech.role, "content": speech.text}
            continue
        calls = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            for c, _ in speech.calls
        ]
        yield {"role": speech.role, "content": speech.text or None, "tool_calls": calls}
        for call, result in speech.calls:
            yield {"role": "tool", "tool_call_id": call.id, "content": result}


async def stream(endpoint: Endpoint, prompt: Prompt) -> Stream:
    body = {"model": endpoint.model, **request_body(prompt), **endpoint.extra}
    body |= {"stream": True, "stream_options": {"include_usage": True}}
    reader = Reader(endpoint.title)
    try:
        async with aclosing(_payloads(endpoint, to_json(body))) as payloads:
            while True:
                async with asyncio.timeout(endpoint.patience):
                    payload = await anext(payloads, None)
                if payload is None:
                    break
                for words in reader.read(payload):
                    yield words
    except TimeoutError:
        raise ModelFailed(
            f"{endpoint.title} sent nothing for {endpoint.patience:.0f} seconds. Try again, pick "
            "a faster model, or allow longer with: kith config set model.patience SECONDS"
        ) from None
    except httpx2.HTTPError as error:
        if not reader.complete:  # a connection lost after the last word has lost nothing
            raise connection_failure(endpoint, error) from error

    for item in reader.finish():
        yield item


async def _payloads(endpoint: Endpoint, body: bytes) -> AsyncGenerator[str, None]:
    """Each event's data. A server that ignores `stream` gives one payload: the whole answer."""
    async with endpoint.client.stream(
        "POST",
        f"{endpoint.url}/chat/completions",
        content=body,
        headers=endpoint.headers,
        auth=endpoint.auth,
        timeout=httpx2.Timeout(None, connect=10),
    ) as response:
        if response.is_success and "event-stream" in response.headers.get("content-type", ""):
            events = aiter(httpx2.EventSource(response, LARGEST_BODY))
            async for event in events:
                yield event.data
                if event.data == "[DONE]":
                    break
            with suppress(TimeoutError):  # a connection is kept only if its answer was read out
                await asyncio.wait_for(anext(events, None), LAST_BYTES_SECONDS)
            return

        whole = bytearray()
        async for chunk in response.aiter_bytes():
            whole += chunk
            if len(whole) > LARGEST_BODY:
                break
        if not response.is_success:
            raise refusal(endpoint, response.status_code, whole.decode(errors="replace"))
        yield whole.decode(errors="replace")


def connection_failure(endpoint: Endpoint, error: httpx2.HTTPError) -> ModelFailed:
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout):
        cause = str(error) or "it did not answer"
        return Unreachable(
            f"{endpoint.title} cannot be reached ({cause}). "
            "Start its server or check the address, or pick another model."
        )
    return CutOff(f"{endpoint.title} was cut off before it finished. Try again.")


def refusal(endpoint: Endpoint, status: int, body: str) -> ModelFailed:
    try:
        said = error_text(from_json(body))
    except ValueError:
        said = "" if body.lstrip().startswith("<") else body
    said = " ".join(said.split())[:400].rstrip(".")
    text = f"{endpoint.title} answered {status}" + (f": {said}." if said else ".")

    if status == 401:
        return WrongKey(f"{text} Add the model again with the right key.")
    if status == 413 or (status in (400, 422) and _OVERFLOW.search(said)):
        return Overflow(f"{text} Send a shorter message, or start a new conversation.")
    if _NO_TOOLS.search(said):
        return NoTools(f"{text} Pick another model.")
    kind = NotOffered if status in (403, 404, 405, 501) else ModelFailed
    return kind(f"{text} {_FIXES.get(status, 'Try again, or pick another model.')}")
