"""Frames in Chromium for a 2,000-turn conversation, against a short one in the same run."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from bench import BenchError, report
from bench.assistants import Kith
from bench.long_conversation import lengthen
from bench.mock_model import SLOWLY

SHORT, LONG = 30, 2000  # turns; the short one arrives whole in its first page
ROUNDS = 3
LONG_FRAME = 50  # ms
_SCRIPT = Path(__file__).with_name("scrolling.js")
_PHASES = ("Scrolling to the start", "Scrolling back", "Typing", "A reply streaming")

Samples = dict[str, list[float]]


def table(kith: Kith) -> Iterator[str]:
    if not (path := os.environ.get("KITH_TEST_BROWSER") or shutil.which("chromium")):
        raise BenchError("This needs Chromium. Install it, or name it in KITH_TEST_BROWSER.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        with kith.serving():
            page = _signed_in(browser, kith)
            made = {turns: _begin(page) for turns in (SHORT, LONG)}
        home = Path(kith.env["KITH_HOME"])
        hits = {turns: lengthen(home, made[turns], turns)[5] for turns in made}

        samples: dict[int, Samples] = {turns: defaultdict(list) for turns in made}
        with kith.serving():
            for _ in range(ROUNDS):  # in turns, so that other work on the machine hits both alike
                for turns in made:
                    _visit(page, made[turns], hits[turns], samples[turns])
    yield from _rows(samples[SHORT], samples[LONG])


def _signed_in(browser: Browser, kith: Kith) -> Page:
    page = browser.new_page(
        base_url=f"http://127.0.0.1:{kith.port}", viewport={"width": 1440, "height": 900}
    )
    page.set_default_timeout(120_000)
    page.add_init_script(path=_SCRIPT)
    page.goto(next(word for word in kith.run("--no-browser").split() if "#link=" in word))
    page.get_by_role("textbox", name="Message").wait_for()
    return page


def _begin(page: Page) -> str:
    page.goto("/")
    page.get_by_role("textbox", name="Message").fill("Hello")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Copy reply").wait_for()
    return page.url.rpartition("/")[2]


def _visit(page: Page, conversation: str, hit: int, samples: Samples) -> None:
    def measure(call: str) -> Any:  # not by Playwright's locators, whose searching takes frames
        return page.evaluate(f"bench.{call}")

    page.goto(f"/c/{conversation}?entry={hit}", wait_until="commit")
    samples["Opening at an old message"].append(measure(f"shown('#entry-{hit}')"))
    page.goto(f"/c/{conversation}", wait_until="commit")
    samples["Opening"].append(measure("shown('article')"))

    up, down, typing, streaming = _PHASES
    samples[up] += measure("scroll(-1)")
    samples[down] += measure("scroll(1)")
    measure("record()")
    page.keyboard.type(f"Tell me all that you know about marmalade, please. {SLOWLY}", delay=40)
    samples[typing] += measure("record()")
    page.keyboard.press("Enter")
    samples[streaming] += measure("answered()")


def _rows(short: Samples, long: Samples) -> Iterator[str]:
    yield report.heading("", f"{SHORT} turns", f"{LONG:,} turns", "Ratio")
    for name in ("Opening", "Opening at an old message"):
        few, many = median(short[name]), median(long[name])
        yield report.line(name, f"{few:.0f} ms", f"{many:.0f} ms", f"{many / few:.2f}")
    for name in _PHASES:
        few, many = (quantiles(each[name], n=20)[-1] for each in (short, long))
        title = f"{name}: 95th percentile frame"
        yield report.line(title, f"{few:.0f} ms", f"{many:.0f} ms", f"{many / few:.2f}")
        few, many = (
            sum(frame > LONG_FRAME for frame in each[name]) / len(each[name])
            for each in (short, long)
        )
        title, ratio = f"{name}: frames over {LONG_FRAME} ms", f"{many / few:.2f}" if few else ""
        yield report.line(title, f"{few:.1%}", f"{many:.1%}", ratio)
