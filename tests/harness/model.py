"""A chat model that says what a test tells it to, over real HTTP in OpenAI's format."""

import json
import threading
from collections import deque

from tests.harness.local_server import LocalServer

DEFAULT_REPLY = "Hello from the script."
CUT = object()  # as a piece of a reply: drop the connection here


class Pause:
    """As a piece of a reply: hold the stream here until `release()`."""

    def __init__(self):
        self.reached, self._released = threading.Event(), threading.Event()

    def release(self):
        self._released.set()

    def hold(self):
        self.reached.set()
        self._released.wait(120)


def call(name, /, **arguments):
    """As a piece of a reply: a tool call."""
    return raw_call(name, json.dumps(arguments))


def raw_call(name, arguments):
    return {"id": "call_0", "type": "function", "function": {"name": name, "arguments": arguments}}


class ScriptedModel(LocalServer):
    def __init__(self):
        super().__init__()
        self.url = f"{self.origin}/v1"
        self.requests = []  # the body of each chat request
        self.listing = {"id": "scripted", "context_length": 32_768}
        self._script, self._pauses = deque(), []

    def say(self, *pieces):
        """Queue one answer, made of text, `call(...)`, `Pause()` and `CUT`."""
        self._pauses += [piece for piece in pieces if isinstance(piece, Pause)]
        self._script.append(lambda exchange: self._stream(exchange, pieces))
        return self

    def send(self, body, status=200, content_type="application/json", headers=None):
        """Queue one answer, exactly as given."""
        headers = {"Content-Type": content_type, **(headers or {})}
        self._script.append(lambda exchange: exchange.answer(body, status, headers))
        return self

    def refuse(self, status, message, headers=None):
        return self.send({"error": {"message": message}}, status, headers=headers)

    @property
    def last_prompt(self):
        """All the text that the model was last sent."""
        return "\n".join(message["content"] or "" for message in self.requests[-1]["messages"])

    def respond(self, exchange):
        if exchange.path == "/v1/models":
            return exchange.answer({"data": [self.listing]})
        if exchange.path != "/v1/chat/completions":
            return exchange.answer({"error": "not found"}, 404)
        self.requests.append(json.loads(exchange.body))
        if self._script:
            return self._script.popleft()(exchange)
        return self._stream(exchange, [DEFAULT_REPLY])

    def __exit__(self, *exception):
        for pause in self._pauses:
            pause.release()
        super().__exit__(*exception)

    @staticmethod
    def _stream(exchange, pieces):
        def send(delta, finish=None, **more):
            chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}], **more}
            exchange.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

        exchange.begin(200, {"Content-Type": "text/event-stream"})
        calls = 0
        for piece in pieces:
            if piece is CUT:
                return
            if isinstance(piece, Pause):
                piece.hold()
            elif isinstance(piece, dict):
                send({"tool_calls": [{"index": calls, **piece}]})
                calls += 1
            else:
                send({"content": piece})
        usage = {"prompt_tokens": len(exchange.body) // 4, "completion_tokens": len(pieces)}
        send({}, "tool_calls" if calls else "stop", usage=usage)
        exchange.wfile.write(b"data: [DONE]\n\n")
