"""Measure Kith, and any peers that are named, and print the figures as Markdown."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bench import BenchError, first_word, report, tools
from bench.assistants import Assistant, Hermes, Kith, Nanobot
from bench.figures import FIGURES, Figure, Samples, gpt2
from bench.isolation import restart_with_only_loopback
from bench.mock_model import mock_model

TABLES = ("first-word", "tools", "scrolling")


def parse() -> argparse.Namespace:
    def folder(text: str) -> Path:
        if not Path(text).is_dir():
            raise argparse.ArgumentTypeError(f"{text} is not a folder")
        return Path(text).absolute()

    parser = argparse.ArgumentParser(prog="python3 run.py bench", description=__doc__)
    parser.add_argument("figures", nargs="+", choices=["all", *FIGURES, *TABLES])
    parser.add_argument("--nanobot", type=folder, metavar="VENV", help="where nanobot is installed")
    parser.add_argument("--tiktoken-cache", type=folder, help="holds the tokenizer nanobot needs")
    parser.add_argument("--hermes", type=folder, metavar="VENV", help="where Hermes Agent is")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.nanobot and not options.tiktoken_cache:
        parser.error("nanobot cannot run offline without --tiktoken-cache; see docs/performance.md")
    if "all" in options.figures:
        options.figures = [*FIGURES, *TABLES]
    return options


@contextmanager
def line_up(options: argparse.Namespace) -> Iterator[tuple[Kith, list[Assistant]]]:
    """Kith and its peers, each with a new home and a mock model of its own."""
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kith-bench-")))
        kith = Kith(scratch / "kith", stack.enter_context(mock_model()))
        peers: list[Assistant] = []
        if options.nanobot:
            model = stack.enter_context(mock_model())
            peers += [Nanobot(options.nanobot, scratch / "nanobot", model, options.tiktoken_cache)]
        if options.hermes:
            peers += [Hermes(options.hermes, scratch / "hermes", stack.enter_context(mock_model()))]
        for assistant in (kith, *peers):
            assistant.set_up()
        yield kith, peers


def take(figure: Figure, assistants: list[Assistant]) -> list[list[Samples]]:
    if figure.timed:
        return [figure.measure(assistant) for assistant in assistants]
    with ThreadPoolExecutor() as pool:  # these mostly wait, so they may as well wait together
        return list(pool.map(figure.measure, assistants))


def output(options: argparse.Namespace) -> Iterator[str]:
    loads = [os.getloadavg()[0]]
    for number, name in enumerate(name for name in FIGURES if name in options.figures):
        with line_up(options) as (kith, peers):
            if number == 0:
                names = [f"{each.name} {each.version()}" for each in (kith, *peers)]
                yield report.heading("Figure", *names, "Ratio", "Target", "Met")
            results = take(FIGURES[name], [kith, *peers])
        loads.append(os.getloadavg()[0])
        for row, *samples in zip(FIGURES[name].rows, *results, strict=True):
            yield report.compared(row, *samples)

    if "first-word" in options.figures:
        yield ""
        with line_up(options) as (kith, peers):
            yield from first_word.table(kith, peers)
        loads.append(os.getloadavg()[0])
    if "tools" in options.figures:
        yield ""
        with line_up(options) as (kith, _):
            yield from tools.table(kith)
        loads.append(os.getloadavg()[0])
    if "scrolling" in options.figures:
        from bench import scrolling  # here, or each mock model's process would load Playwright

        yield ""
        with line_up(options) as (kith, _):
            yield from scrolling.table(kith)
        loads.append(os.getloadavg()[0])
    yield f"\n{report.machine()}. Load average {min(loads):.1f} to {max(loads):.1f}."


def main() -> None:
    options = parse()
    if not options.isolated:  # downloads come first, while there is still a network
        if "prompt" in options.figures:
            gpt2()
        if "first-word" in options.figures:
            first_word.fetch_starter()
        if options.nanobot or options.hermes or "tools" in options.figures:
            os.environ["HF_HUB_OFFLINE"] = "1"
            restart_with_only_loopback([*sys.argv[1:], "--isolated"])
    for text in output(options):
        print(text, flush=True)


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(str(error))
