"""A model server that answers at once and keeps what it was asked."""

import json
import multiprocessing
import re
import secrets
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing.queues import SimpleQueue
from typing import Any

MODEL = "instant"
WINDOW = 200_000  # large enough that no assistant shortens its history during a run
WORDS = ["Marmalade", " is", " the", " answer."]
SLOWLY = "<<slowly>>"  # a message that ends with this gets a long answer, 100 pieces a second

_ORDER = re.compile(r"<<call (\w+) (.+?)>>")

Json = dict[str, Any]


def call_order(tool: str, arguments: Json) -> str:
    """A message that makes the mock call a tool once before it answers."""
    return f"<<call {tool} {json.dumps(arguments)}>>"


def text_of(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(p.get("text", "") for p in content)


@dataclass(frozen=True)
class MockModel:
    url: str

    def take_requests(self) -> list[Json]:
        """The chat requests that arrived since this was last called."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.url}/requests") as response:
            return [json.loads(line) for line in response]


@contextmanager
def mock_model() -> Iterator[MockModel]:
    # A thread would share the interpreter lock with the client that holds the stopwatch.
    context = multiprocessing.get_context("spawn")
    port: SimpleQueue[int] = context.SimpleQueue()
    process = context.Process(target=_serve, args=(port,), daemon=True)
    process.start()
    try:
        yield MockModel(f"http://127.0.0.1:{port.get()}/v1")
    finally:
        process.kill()
        process.join()


def _is_slow(request: Json) -> bool:
    return text_of(request["messages"][-1]).endswith(SLOWLY)


def _deltas(request: Json) -> list[Json]:
    """What the model says next, in the pieces that a stream would carry."""
    for message in reversed(request["messages"]):
        if message["role"] in ("assistant", "tool"):
            break
        if request.get("tools") and (order := _ORDER.search(text_of(message))):
            function = {"name": order[1], "arguments": order[2]}
            call = {"index": 0, "id": secrets.token_hex(6), "type": "function"}
            return [{"role": "assistant", "tool_calls": [{**call, "function": function}]}]
    words = [*[*WORDS, " "] * 5, "\n\n"] * 12 if _is_slow(request) else WORDS
    return [{"role": "assistant", "content": word} for word in words]


def _completion(request: Json, prompt_tokens: int) -> tuple[str, str]:
    """The content type and body of the answer."""
    deltas = _deltas(request)
    calls = "tool_calls" in deltas[0]
    finish = "tool_calls" if calls else "stop"
    usage = {
        "prompt_tokens": prompt_tokens,
        "completion_tokens": len(deltas),
        "total_tokens": prompt_tokens + len(deltas),
    }

    def wrap(kind: str, choice: Json, **rest: Json) -> str:
        head = {"id": "instant", "object": kind, "created": 0, "model": MODEL}
        return json.dumps({**head, "choices": [{"index": 0, **choice}], **rest})

    if not request.get("stream"):
        message = deltas[0] if calls else {"role": "assistant", "content": "".join(WORDS)}
        choice = {"message": message, "finish_reason": finish}
        return "application/json", wrap("chat.completion", choice, usage=usage)

    chunk = "chat.completion.chunk"
    events = [wrap(chunk, {"delta": delta, "finish_reason": None}) for delta in deltas]
    events += [wrap(chunk, {"delta": {}, "finish_reason": finish}, usage=usage), "[DONE]"]
    return "text/event-stream", "".join(f"data: {event}\n\n" for event in events)


def _serve(port: "SimpleQueue[int]") -> None:
    requests: list[bytes] = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            if self.path == "/v1/requests":
                taken = [requests.pop(0) for _ in range(len(requests))]
                lines = (json.dumps(json.loads(body)) + "\n" for body in taken)
                self.answer(200, "application/jsonl", "".join(lines))
            elif self.path == "/v1/models":
                model = {"id": MODEL, "object": "model", "context_length": WINDOW}
                self.answer(200, "application/json", json.dumps({"data": [model]}))
            else:
                self.answer(404, "application/json", "{}")

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.path == "/v1/chat/completions":
                requests.append(body)
                request = json.loads(body)
                self.answer(200, *_completion(request, len(body) // 4), slow=_is_slow(request))
            else:
                self.answer(404, "application/json", "{}")

        def answer(self, status: int, content_type: str, text: str, slow: bool = False) -> None:
            body = text.encode()
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            for piece in body.splitlines(keepends=True) if slow else [body]:
                self.wfile.write(piece)
                if slow and piece.strip():
                    time.sleep(0.01)

        def handle(self) -> None:
            with suppress(ConnectionError):  # an assistant was stopped with a connection open
                super().handle()

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    port.put(server.server_port)
    server.serve_forever()
