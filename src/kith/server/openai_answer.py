"""A turn's events, told as an OpenAI chat completion, whole or streamed."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Any, Literal

from fastapi import Response
from fastapi.responses import StreamingResponse
from pydantic import Field
from pydantic_core import to_json

from kith.agent.running import Running
from kith.agent.turns import Turns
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


class Answer:
    def __init__(self, running: Running, turns: Turns) -> None:
        self._running, self._turns = running, turns
        self._id, self._created = f"chatcmpl-{running.turn.message.id}", int(time.time())
        self._entries: dict[int, Entry] = {}
        self._fault: tuple[str, str] | None = None

    async def whole(self) -> Response:
        text = "".join([piece async for piece in self._pieces()])
        if self._fault:
            return self._refusal(*self._fault)
        choice = AnswerChoice(message=AnswerMessage(content=text), finish_reason=self._reason())
        completion = Completion(
            id=self._id,
            created=self._created,
            choices=[choice],
            usage=self._usage(),
            notices=self._notices(),
        )
        return Response(completion.model_dump_json(), media_type="application/json")

    async def streamed(self, with_usage: bool) -> Response:
        """Waits for the first word, so that an early failure is a real HTTP error."""
        pieces = self._pieces()
        first = asyncio.ensure_future(anext(pieces, None))
        await asyncio.wait([first], timeout=QUIET_SECONDS)
        if first.done() and first.result() is None and self._fault:
            return self._refusal(*self._fault)
        lines = self._lines(first, pieces, with_usage)
        return StreamingResponse(lines, media_type="text/event-stream")

    async def _lines(
        self, waiting: "asyncio.Future[str | None]", pieces: AsyncIterator[str], with_usage: bool
    ) -> AsyncIterator[bytes]:
        delta = {"role": "assistant"}
        try:
            while True:
                if not (
                    waiting.done() or (await asyncio.wait([waiting], timeout=QUIET_SECONDS))[0]
                ):
                    yield b": working\n\n"
                    continue
                if (piece := waiting.result()) is None:
                    break
                yield self._chunk([{"index": 0, "delta": {**delta, "content": piece}}])
                delta, waiting = {}, asyncio.ensure_future(anext(pieces, None))
        finally:
            waiting.cancel()
            if not self._running.turn.thread.listed:  # nobody else will ever read this reply
                self._turns.cancel(self._running)

        if self._fault:
            yield _line({"error": {"code": self._fault[0], "message": self._fault[1]}})
            return
        ending = [{"index": 0, "delta": delta, "finish_reason": self._reason()}]
        usage = self._chunk([], usage=self._usage()) if with_usage else b""
        yield self._chunk(ending, notices=self._notices()) + usage + b"data: [DONE]\n\n"

    async def _pieces(self) -> AsyncIterator[str]:
        """The text of each of the turn's replies, with a blank line between two."""
        speaking = None
        async for event in self._running.follow():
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

    @staticmethod
    def _refusal(code: str, message: str) -> Response:
        response = failure(_STATUS.get(code, 502), code, message)
        # OpenAI's clients would send it again, and the message is already stored.
        response.headers["X-Should-Retry"] = "false"
        return response


def _line(value: object) -> bytes:
    return b"data: " + to_json(value) + b"\n\n"
