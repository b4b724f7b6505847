"""A turn's events, told as an OpenAI chat completion, whole or streamed."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Any, Literal

from fastapi import Response
from pydantic import Field
from pydantic_core import to_json
from starlette.types import Receive, Scope, Send

from kith.agent.running import Running
from kith.core.entries import Entry, Notice, Reply
from kith.core.events import Ended, Saved, Written
from kith.core.shape import Shape
from kith.server.errors import failure

MODEL = "kith"
QUIET_SECONDS = 10  # after this long without a word, the client is shown that Kith is alive
_STATUS = {"too_large": 413, "overflow": 400, "blocked": 403, "no_model": 503, "unexpected": 500}


class TokenUsage(Shape):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int


class AnswerMessage(Shape):
    role: Literal["assistant"] = "assistant"
    content: str


class AnswerChoice(Shape):
    index: int = 0
    message: AnswerMessage
    finish_reason: Literal["stop", "length"]


class Completion(Shape):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str = MODEL
    choices: list[AnswerChoice]
    usage: TokenUsage
    notices: list[str] = Field(description="Kith's own notes, such as which model it fetched.")


class Answer(Response):
    def __init__(self, running: Running, *, stream: bool, with_usage: bool) -> None:
        super().__init__()
        self._running = running
        self._stream, self._with_usage = stream, with_usage
        self._id, self._created = f"chatcmpl-{running.turn.message.id}", int(time.time())
        self._entries: dict[int, Entry] = {}
        self._fault: tuple[str, str] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def stop_on_hang_up() -> None:
            await receive()  # the body has been read, so this can only be the disconnect
            if not self._running.turn.thread.listed:  # nobody else will ever read this reply
                self._running.cancel()

        watching = asyncio.create_task(stop_on_hang_up())
        try:
            if not (self._stream and await self._send_stream(send)):
                await (await self._whole())(scope, receive, send)
        finally:
            watching.cancel()

    async def _whole(self) -> Response:
        text = "".join([piece async for piece in self._pieces()])
        if self._fault:
            return _refusal(*self._fault)
        choice = AnswerChoice(message=AnswerMessage(content=text), finish_reason=self._reason())
        completion = Completion(
            id=self._id,
            created=self._created,
            choices=[choice],
            usage=self._usage(),
            notices=self._notices(),
        )
        return Response(completion.model_dump_json(), media_type="application/json")

    async def _send_stream(self, send: Send) -> bool:
        """The status waits for the first word, so that an early failure is a real HTTP error.

        False if the turn ended with nothing sent.
        """
        begun, delta = False, {"role": "assistant"}
        async for piece in self._pieces():
            if not begun:
                begun, headers = True, [(b"content-type", b"text/event-stream; charset=utf-8")]
                await send({"type": "http.response.start", "status": 200, "headers": headers})
            line = b": working\n\n"
            if piece:
                line, delta = self._chunk([{"index": 0, "delta": {**delta, "content": piece}}]), {}
            await send({"type": "http.response.body", "body": line, "more_body": True})
        if begun:
            await send({"type": "http.response.body", "body": self._ending()})
        return begun

    def _ending(self) -> bytes:
        if self._fault:
            return _line({"error": {"code": self._fault[0], "message": self._fault[1]}})
        ending = [{"index": 0, "delta": {}, "finish_reason": self._reason()}]
        usage = self._chunk([], usage=self._usage()) if self._with_usage else b""
        return self._chunk(ending, notices=self._notices()) + usage + b"data: [DONE]\n\n"

    async def _pieces(self) -> AsyncIterator[str]:
        """The text of each of the turn's replies, with a blank line between two.

        A long wait gives empty pieces, with which a stream can show that it is alive.
        """
        speaking, last_sign = None, time.monotonic()
        async for event in self._running.follow(QUIET_SECONDS):
            if time.monotonic() - last_sign >= QUIET_SECONDS:
                last_sign = time.monotonic()
                yield ""
            entry, text = 0, ""
            if isinstance(event, Written) and event.part == "text":
                entry, text = event.entry, event.text
            elif isinstance(event, Saved) and event.entry.turn == self._running.turn.message.id:
                saved = event.entry
                if isinstance(saved, Reply) and saved.id not in self._entries:
                    entry, text = saved.id, saved.text
                elif isinstance(saved, Notice) and saved.error:
                    self._fault = (saved.error, saved.text)
                self._entries[saved.id] = saved
            elif isinstance(event, Ended) and event.outcome == "stopped":
                self._fault = ("stopped", "The reply was stopped before it finished.")

            if text:
                yield text if speaking in (None, entry) else f"\n\n{text}"
                speaking = entry

    def _replies(self) -> list[Reply]:
        return [entry for entry in self._entries.values() if isinstance(entry, Reply)]

    def _notices(self) -> list[str]:
        return [entry.text for entry in self._entries.values() if isinstance(entry, Notice)]

    def _reason(self) -> Literal["stop", "length"]:
        return "length" if self._replies()[-1].state == "too_long" else "stop"

    def _usage(self) -> TokenUsage:
        used = [reply.usage for reply in self._replies() if reply.usage]
        sent, got = sum(usage.input for usage in used), sum(usage.output for usage in used)
        return TokenUsage(prompt_tokens=sent, completion_tokens=got, total_tokens=sent + got)

    def _chunk(self, choices: list[dict[str, Any]], **more: object) -> bytes:
        head = {"id": self._id, "object": "chat.completion.chunk", "created": self._created}
        choices = [{"finish_reason": None, **choice} for choice in choices]
        return _line({**head, "model": MODEL, "choices": choices, **more})


def _refusal(code: str, message: str) -> Response:
    response = failure(_STATUS.get(code, 502), code, message)
    # OpenAI's clients would send it again, and the message is already stored.
    response.headers["X-Should-Retry"] = "false"
    return response


def _line(value: object) -> bytes:
    return b"data: " + to_json(value) + b"\n\n"
