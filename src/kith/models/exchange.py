"""One request to a model, in any format: sending it, reading the answer, and trying again."""

import asyncio
import math
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

import httpx2
from pydantic_core import to_json

from kith.core.events import Progress
from kith.core.prompt import Prompt
from kith.models.errors import Busy, ModelFailed, StaleReasoning
from kith.models.failures import connection_failure, refusal
from kith.models.model import Endpoint, Stream
from kith.models.settings import Api
from kith.models.wire.reader import Reader

LARGEST_BODY = 8_000_000
LAST_BYTES_SECONDS = 0.2
RETRIES = 2
FIRST_WAIT = 0.5  # in seconds, if the server names none. It doubles
LONGEST_WAIT = 60  # past this, the person would rather know


@dataclass(frozen=True)
class Wire:
    path: str  # from the server's root if `from_root`, and else from its /v1
    from_root: bool
    request: Callable[[Endpoint, Prompt], dict[str, Any]]
    reader: Callable[[Endpoint], Reader]


@cache
def wire_for(api: Api) -> Wire:
    """Most homes use one format, so only that one is imported."""
    match api:
        case "anthropic":
            from kith.models.wire import anthropic

            return Wire(anthropic.PATH, True, anthropic.request, anthropic.AnthropicReader)
        case "responses":
            from kith.models.wire import responses

            return Wire(responses.PATH, False, responses.request, responses.ResponsesReader)
        case "ollama":
            from kith.models.wire import ollama

            return Wire(ollama.PATH, True, ollama.request, ollama.OllamaReader)
        case "openai":
            from kith.models.wire import openai_chat, openai_reader

            return Wire(openai_chat.PATH, False, openai_chat.request, openai_reader.ChatReader)


async def stream(endpoint: Endpoint, prompt: Prompt) -> Stream:
    """A request is repeated only while nothing of its answer has been passed on."""
    prompt = prompt.sealed_only_by(endpoint.identity)
    for tries in count():
        has_begun = False
        try:
            async with aclosing(_once(endpoint, prompt)) as items:
                async for item in items:
                    has_begun = True
                    yield item
            return
        except StaleReasoning:
            if has_begun or not any(speech.sealed for speech in prompt.history):
                raise
            prompt = prompt.sealed_only_by("")
        except Busy as busy:
            wait = FIRST_WAIT * 2**tries if busy.wait is None else max(0, busy.wait)
            if has_begun or tries >= RETRIES or wait > LONGEST_WAIT:
                raise
            yield Progress(text=f"The model is busy. Trying again in {math.ceil(wait)} s")
            await asyncio.sleep(wait)


async def _once(endpoint: Endpoint, prompt: Prompt) -> Stream:
    wire = wire_for(endpoint.api)
    body = {"model": endpoint.model, **wire.request(endpoint, prompt), **endpoint.extra}
    url = (endpoint.root if wire.from_root else endpoint.url) + wire.path
    reader = wire.reader(endpoint)
    try:
        async with aclosing(_payloads(endpoint, url, to_json(body | {"stream": True}))) as payloads:
            while not reader.over:
                async with asyncio.timeout(endpoint.patience):
                    payload = await anext(payloads, None)
                if payload is None:
                    break
                for words in reader.read(payload) if payload.strip() else ():
                    yield words
            with suppress(TimeoutError):  # a connection is kept only if its answer was read out
                await asyncio.wait_for(anext(payloads, None), LAST_BYTES_SECONDS)
    except TimeoutError:
        raise ModelFailed(
            f"{endpoint.title} sent nothing for {endpoint.patience:.0f} seconds. Try again, pick "
            "a faster model, or allow longer with: kith config set model.patience SECONDS"
        ) from None
    except httpx2.HTTPError as error:
        if not reader.complete:  # a connection lost after the last word has lost nothing
            raise connection_failure(endpoint.title, error) from error

    for item in reader.finish():
        yield item


async def _payloads(endpoint: Endpoint, url: str, body: bytes) -> AsyncGenerator[str, None]:
    """Each event's data, or each line. A server that ignores `stream` gives the whole answer."""
    async with endpoint.client.stream(
        "POST",
        url,
        content=body,
        headers=endpoint.headers,
        auth=endpoint.auth,
        timeout=httpx2.Timeout(None, connect=10),
    ) as response:
        kind = response.headers.get("content-type", "") if response.is_success else ""
        if "event-stream" in kind:
            async for event in httpx2.EventSource(response, LARGEST_BODY):
                yield event.data
            return
        async for piece in _pieces(response, by_line="ndjson" in kind):
            if not response.is_success:
                raise refusal(endpoint.title, response.status_code, piece, response.headers)
            yield piece


async def _pieces(response: httpx2.Response, *, by_line: bool) -> AsyncIterator[str]:
    """The client's own lines have no limit, and also end at characters that JSON may hold."""
    held = bytearray()
    async for chunk in response.aiter_bytes():
        held += chunk
        if by_line and b"\n" in chunk:
            *lines, held = held.split(b"\n")
            for line in lines:
                yield line.decode(errors="replace")
        if len(held) > LARGEST_BODY:
            break
    yield held.decode(errors="replace")
