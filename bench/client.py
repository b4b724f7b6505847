"""Send one message to an assistant and time its answer."""

import json
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection

from websockets.sync.client import connect

from bench import BenchError
from bench.mock_model import Json

PATIENCE = 600  # seconds; a real model on a CPU can need minutes for a long prompt


@dataclass(frozen=True)
class Answer:
    """The times are readings of `time.perf_counter`."""

    text: str
    sent: float
    first_word: float
    finished: float

    @property
    def wait(self) -> float:
        return self.first_word - self.sent


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _timed(pieces: Iterable[str], marker: str) -> Answer:
    """Some assistants stream notes of their own first, so the clock waits for `marker`."""
    text, first_word = "", None
    sent = time.perf_counter()
    for piece in pieces:
        text += piece
        if first_word is None and text and marker in text:
            first_word = time.perf_counter()
    if first_word is None:
        raise BenchError(f"The answer was not the model's: {text!r}")
    return Answer(text, sent, first_word, time.perf_counter())


def ask_over_http(port: int, headers: dict[str, str], request: Json, marker: str) -> Answer:
    """One streamed chat completion on a new connection, whose set-up is part of the time."""
    body = json.dumps({**request, "stream": True}).encode()
    headers = {**headers, "Content-Type": "application/json"}

    def pieces() -> Iterator[str]:
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("POST", "/v1/chat/completions", body, headers)
            response = connection.getresponse()
            if response.status != 200:
                raise BenchError(f"HTTP {response.status}: {response.read().decode()}")
            for line in response:
                if line.startswith(b"data: {"):
                    event = json.loads(line.removeprefix(b"data: "))
                    if "error" in event:
                        raise BenchError(f"The stream ended in an error: {event['error']}")
                    for choice in event.get("choices", []):
                        yield choice["delta"].get("content") or ""

    return _timed(pieces(), marker)


def ask_nanobot(url: str, conversation: str, text: str, marker: str) -> Answer:
    """One turn on nanobot's WebSocket. Connecting is not timed, as its own page stays connected."""
    with connect(url, proxy=None, max_size=None) as channel:
        channel.recv(PATIENCE)  # it speaks first

        def pieces() -> Iterator[str]:
            channel.send(json.dumps({"type": "message", "chat_id": conversation, "content": text}))
            while (event := json.loads(channel.recv(PATIENCE)))["event"] != "turn_end":
                if event["event"] == "error":
                    raise BenchError(f"nanobot answered with an error: {event}")
                if event["event"] in ("delta", "message"):
                    yield event.get("text", "")

        return _timed(pieces(), marker)
