"""The child's side: read an order, answer once, and live only while the server does."""

import json
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, NoReturn

from kith.core.errors import KithError


def serve(start: Callable[[Any], object]) -> NoReturn:
    """Call `start` with the server's order and send back what it returns, as JSON."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends us
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints goes to the log, not into the answer
    order = json.loads(sys.stdin.readline())

    watcher = threading.Thread(target=_exit_with_server, daemon=True)
    watcher.start()
    try:
        answer = {"result": start(order)}
    except KithError as error:
        answer = {"error": str(error)}
    print(json.dumps(answer), file=answers, flush=True)
    watcher.join()
    os._exit(0)


def _exit_with_server() -> None:
    while os.read(0, 1024):  # the pipe closes however the server ends, kill -9 included
        pass
    os._exit(0)
