"""Printing. Results go to standard output, and all else to standard error."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]

# A terminal obeys these, so a file or a model could use them to redraw an approval question.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def runnable(text: str) -> str:
    """In a checkout there is no `kith` on PATH, so a fix names the command that started this."""
    command = os.environ.get("KITH_COMMAND", "kith")
    return re.sub(r"(?<=: )kith(?= )|(?<=`)kith(?=[ `])", lambda _: command, text)


def has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def secret_input(label: str, *, twice: bool = False) -> str:
    """Typed unseen, or piped in. An argument would stay in the shell's history."""
    if not has_terminal():
        return sys.stdin.readline().rstrip("\r\n")
    return str(
        typer.prompt(
            label, "", hide_input=True, confirmation_prompt=twice, show_default=False, err=True
        )
    )


def tell(text: str, colour: str | None = None) -> None:
    typer.secho(inert(text), fg=colour, err=True)


def result(as_json: bool, value: object, words: str) -> None:
    print(json.dumps(value) if as_json else inert(words), flush=True)


def despite(sources: Sequence[str]) -> str:
    return f"(even after text from {', '.join(sources)})" if sources else ""


def table(rows: Iterable[Sequence[str]], *, empty: str = "") -> str:
    rows = list(rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join(lines) or empty


class StatusLine:
    """One line that is redrawn in a terminal. Anywhere else, a wait shows only its stages."""

    def __init__(self) -> None:
        self._shown = ""

    def show(self, text: str, done: int | None, total: int | None) -> None:
        if not sys.stderr.isatty():
            if total and text != self._shown:
                tell(f"{text} ({total / 1e6:,.0f} MB)")
        elif done is not None and total:
            bar = ("█" * (20 * done // total)).ljust(20, "░")
            self._draw(f"{text} {bar} {done / 1e6:,.0f} of {total / 1e6:,.0f} MB")
        else:
            self._draw(f"{text}…")
        self._shown = text

    def clear(self) -> None:
        if self._shown and sys.stderr.isatty():
            self._draw("")
        self._shown = ""

    @staticmethod
    def _draw(text: str) -> None:
        print(f"\r\x1b[K{inert(text)}", end="", file=sys.stderr, flush=True)
