"""The child's side: start on an order, answer questions, and live only while the server does."""

import json
import os
import signal
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, BinaryIO, NoReturn

from kith.core.errors import KithError


def serve(
    start: Callable[[Any], object], answer: Callable[[Any, bytes], object] | None = None
) -> NoReturn:
    """Call `start` with the server's order, then `answer` with each question and its bytes.

    What they return goes back as JSON.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends us
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints goes to the log, not into a reply
    inbox: SimpleQueue[tuple[Any, bytes]] = SimpleQueue()
    threading.Thread(target=_listen, args=(os.fdopen(os.dup(0), "rb"), inbox), daemon=True).start()

    def reply(work: Callable[..., object], *given: object) -> None:
        try:
            outcome = {"result": work(*given)}
        except KithError as error:
            outcome = {"error": str(error)}
        print(json.dumps(outcome), file=replies, flush=True)

    reply(start, inbox.get()[0])
    while True:
        question = inbox.get()
        assert answer, "this child takes no questions"
        reply(answer, *question)
        del question  # its bytes may be many, and the wait for the next one long


def _listen(pipe: BinaryIO, inbox: SimpleQueue[tuple[Any, bytes]]) -> None:
    try:
        for line in pipe:  # it closes however the server ends, kill -9 included
            message, size = json.loads(line)
            inbox.put((message, pipe.read(size)))
    finally:
        os._exit(0)
