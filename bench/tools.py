"""A whole turn with one tool call, beside a plain program or library that does the bare job."""

import random
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from bench import BenchError, report
from bench.assistants import Kith, new_conversation
from bench.isolation import require_only_loopback
from bench.mock_model import Json, call_order, text_of

RUNS = 5
FILES = (100, 20_000)
PAGE_BYTES = (50_000, 2_000_000)
SITE = "93.184.216.34"  # Kith reads only public addresses, so the namespace's loopback is given one
_BARE_SANDBOX = "bwrap --unshare-all --ro-bind / / bash -c true"


def table(kith: Kith) -> Iterator[str]:
    yield report.heading(
        "Call", "Input", "First turn", "API", "`kith ask`", "Bare job", "", "Ratio"
    )
    kith.run("config", "set", "approvals.mode", "edits")
    words = random.Random(7)
    import trafilatura  # here, or each mock model's process would load it too

    with kith.serving(), _site(pages := kith.home / "site"):
        for count in FILES:
            _fill(kith.workspace, count, words)
            size = f"{count:,} files of 2 kB"
            for tool, arguments, expected, bare in [
                ("list_files", {"pattern": "7.txt"}, "7.txt", "find . -name *7.txt*"),
                ("search_files", {"text": "zebra"}, "zebra", "grep -rin zebra ."),
                ("run_command", {"command": "true"}, "Exit code 0", _BARE_SANDBOX),
            ]:
                run = partial(_run, bare.split(), kith.workspace)
                yield _row(kith, tool, arguments, expected, size, bare.split()[0], run)
        for length in PAGE_BYTES:
            (pages / f"{length}.html").write_text(html := _article(length, words))
            extract = partial(trafilatura.extract, html, output_format="markdown")
            url, size = f"http://{SITE}:8080/{length}.html", f"{length // 1000:,} kB"
            yield _row(kith, "read_page", {"url": url}, "zebra", size, "trafilatura", extract)


def _row(
    kith: Kith,
    tool: str,
    arguments: Json,
    expected: str,
    size: str,
    name: str,
    bare: Callable[[], object],
) -> str:
    order = call_order(tool, arguments)

    def turn(ask: Callable[[], object]) -> float:
        seconds = _seconds(ask)
        result = text_of(kith.model.take_requests()[-1]["messages"][-1])
        if expected not in result or "Time ran out" in result:
            raise BenchError(f"{tool} did not do its job: {result[:500]}")
        return seconds

    first, *api = (turn(lambda: kith.ask(order, new_conversation())) for _ in range(RUNS + 1))
    command = [turn(lambda: kith.run("ask", order)) for _ in range(RUNS)]
    alone = [_seconds(bare) for _ in range(RUNS)]
    cells = [f"{median(each) * 1000:,.0f} ms" for each in ([first], api, command, alone)]
    return report.line(f"`{tool}`", size, *cells, name, f"{median(api) / median(alone):.1f}")


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _run(command: list[str], folder: Path) -> None:
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def _prose(length: int, words: random.Random) -> str:
    return "".join(words.choices("etaoinshrdlucmfw   ", k=length))


def _fill(workspace: Path, count: int, words: random.Random) -> None:
    for number in range(count):
        path = workspace / str(number % 97) / f"{number}.txt"
        path.parent.mkdir(exist_ok=True)
        lines = [_prose(79, words) for _ in range(25)]
        path.write_text("\n".join([*lines, "zebra" * (number == count - 1)]))
    time.sleep(3)  # undo reads a file again while it is this new


def _article(length: int, words: random.Random) -> str:
    paragraphs = "".join(f"<p>{_prose(993, words)}</p>" for _ in range(length // 1000))
    return f"<html><title>zebra</title><body><article>{paragraphs}</article></body></html>"


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def _site(folder: Path) -> Iterator[None]:
    require_only_loopback()
    folder.mkdir()
    subprocess.run(["ip", "address", "add", f"{SITE}/32", "dev", "lo"], check=True)
    with ThreadingHTTPServer((SITE, 8080), partial(_Quiet, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield
        server.shutdown()
