"""Showing a turn in the terminal as it happens, and asking for approvals there."""

import re
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from itertools import chain
from typing import TYPE_CHECKING

import typer
from pydantic import TypeAdapter

from kith.cli import approval
from kith.cli.client import Client, Refusal
from kith.cli.output import StatusLine, has_terminal, inert, runnable, tell
from kith.cli.setup import choose_model
from kith.core.cards import Command, Sources
from kith.core.entries import Entry, Notice, Reply, Step, Summary, is_open
from kith.core.errors import KithError, Unavailable
from kith.core.events import Ended, Event, Progress, Saved, Started, Written

if TYPE_CHECKING:
    from kith.cli.keyboard import Keyboard

LAST_LINES = 6
_TURNS = "/api/chat/turns/stream"
SUMMARISED = "From here the model reads a summary of the earlier messages. Nothing is deleted."
_INTO_THE_APP = re.compile(r"\[([^][]+)]\((/[^()\s]*)\)")


class Follower:
    """One turn, and those that steer it from `keyboard`. `quiet` keeps standard output empty."""

    def __init__(
        self,
        client: Client,
        conversation: str | None,
        *,
        quiet: bool = False,
        keyboard: "Keyboard | None" = None,
    ) -> None:
        self.conversation = conversation
        self._client, self._quiet, self._keyboard = client, quiet, keyboard
        self._options = {"fetch_model": not has_terminal(), "can_approve": has_terminal()}
        self._next: deque[Iterator[str]] = deque()  # the events of turns that are not shown yet
        self._entries: dict[int, Entry] = {}
        self._turn = 0
        self._status = StatusLine()
        self._line_open = False
        self._failure: Notice | None = None

    def run(self, text: str, kind: Mapping[str, object]) -> None:
        """`kind` is the kind of conversation to begin, such as a private one.

        Raises KithError unless the turn finishes. Ctrl+C stops the reply.
        """
        try:
            self._follow(_TURNS, {**self._saying(text), **kind})
            if self._failure and self._failure.error == "no_model" and has_terminal():
                choose_model(self._client)
                retry = f"/api/chat/conversations/{self.conversation}/retry/stream"
                self._follow(retry, self._options)
        except (KeyboardInterrupt, typer.Abort):
            if self._turn:
                self._client.call("POST", f"/api/chat/conversations/{self.conversation}/stop")
            raise
        finally:
            self._settle()
        if self._failure:
            raise KithError(self._failure.text)

    def summary(self) -> dict[str, object]:
        entries = self._entries.values()
        replies = [entry for entry in entries if isinstance(entry, Reply) and entry.text]
        # A claim that no step backs gives way to what the model said when it was told so.
        said = [reply.text for reply in replies if not reply.unbacked or reply is replies[-1]]
        said += [_unbacked(reply) for reply in replies[-1:] if reply.unbacked]
        return {
            "conversation": self.conversation,
            "text": "\n\n".join(said),
            "steps": [
                {"tool": step.tool, "status": step.status, "output": step.output}
                for step in entries
                if isinstance(step, Step)
            ],
            "notices": [e.text for e in entries if isinstance(e, Notice) and not e.error],
        }

    def _saying(self, text: str) -> dict[str, object]:
        return {"text": text, "conversation": self.conversation, **self._options}

    def _follow(self, path: str, body: object) -> None:
        self._next.append(self._client.events(path, body))
        with self._keyboard.watched() if self._keyboard else nullcontext():
            while self._next:
                self._show(self._next.popleft())

    def _steer(self) -> None:
        assert self._keyboard
        self._settle()
        if text := self._keyboard.read():
            stream = self._client.events(_TURNS, self._saying(text))
            try:
                self._next.append(chain([next(stream)], stream))  # taking an event sends it
            except Refusal as refusal:
                tell(f"{refusal} The Up key brings your message back.", "red")

    def _show(self, stream: Iterator[str]) -> None:
        self._failure, outcome = None, None
        if self._keyboard:
            stream = self._keyboard.during(stream, self._steer)
        events: TypeAdapter[Event] = TypeAdapter(Event)
        for event in map(events.validate_json, stream):
            match event:
                case Started():
                    self.conversation, self._turn = event.conversation, event.turn
                case Progress():
                    self._status.show(event.text, event.done, event.total)
                case Written(part="text"):
                    self._write(event.text)
                case Saved() if event.entry.turn == self._turn:
                    self._saved(event.entry)
                case Ended():
                    outcome = event.outcome
        if self._next:  # it gave way to a newer message, or had ended by then
            self._settle()
            if self._failure:
                tell(self._failure.text, "red")
        elif outcome is None or outcome == "stopped":
            raise Unavailable("The reply was stopped before it finished. Ask again.")

    def _saved(self, entry: Entry) -> None:
        before, self._entries[entry.id] = self._entries.get(entry.id), entry
        if before and not is_open(before):
            return
        if isinstance(entry, Reply) and not before:
            self._write(self._with_addresses(entry.text))
        if isinstance(entry, Reply) and entry.unbacked:
            self._aside(_unbacked(entry), "yellow")
        if isinstance(entry, Notice) and entry.error:
            self._failure = entry
        elif isinstance(entry, Notice):
            self._aside(entry.text, "yellow" if entry.topic else None)
        elif isinstance(entry, Summary):
            self._aside(SUMMARISED, "bright_black")
        elif isinstance(entry, Reply) and entry.state == "too_long":
            self._aside("The reply reached the model's limit and ends here.")
        elif isinstance(entry, Step) and entry.status == "waiting" and not self._next:
            self._settle()
            with self._keyboard.lent() if self._keyboard else nullcontext():
                approval.ask(self._client, entry)
        elif isinstance(entry, Step) and not is_open(entry) and not self._quiet:
            self._finished(entry)

    def _finished(self, step: Step) -> None:
        card = step.card
        if isinstance(card, Command) and card.state != "proposed":
            mark = "…" if card.state == "running" else "✓" if card.exit_code == 0 else "✗"
            self._aside(f"{mark} {step.title}", "red" if mark == "✗" else None)
            for line in _about_command(step.id, card):
                tell(f"  {line}", "bright_black")
        elif step.status != "done":
            why = "" if step.origin == "direct" else f": {step.output}"  # then the reply says it
            self._aside(f"✗ {step.title}{why}", "red")
        elif sys.stderr.isatty():
            self._aside(f"✓ {step.title}", "bright_black")
            if isinstance(card, Sources) and card.read:
                tell(f"  {card.pages[0].url}", "bright_black")

    def _with_addresses(self, text: str) -> str:
        """A server that a command started for itself will be gone before a link is followed."""
        address = self._client.address
        where = rf"{address.url}\2" if address.lasting else r"\2 in the web app"
        return _INTO_THE_APP.sub(rf"\1 ({where})", text)

    def _write(self, text: str) -> None:
        self._status.clear()
        if text and not self._quiet:
            print(inert(text), end="", flush=True)
            self._line_open = not text.endswith("\n")

    def _aside(self, text: str, colour: str | None = None) -> None:
        self._settle()
        tell(text, colour)

    def _settle(self) -> None:
        self._status.clear()
        if self._line_open:
            print(flush=True)
            self._line_open = False


def _unbacked(reply: Reply) -> str:
    return f"Kith has no record of this being done: “{reply.unbacked}”"


def _about_command(job: int, card: Command) -> Iterator[str]:
    yield from (f"│ {line[:200]}" for line in card.output.rstrip().splitlines()[-LAST_LINES:])
    if card.state == "running":
        yield runnable(f"It goes on as a job. Follow it with: kith jobs output {job}")
    if card.exit_code:
        yield f"Exit code {card.exit_code}."
    if card.note:
        yield card.note
    if changes := card.changes:
        named = [f"{file.change} {file.path}" for file in changes.files[:LAST_LINES]]
        more = len(changes.files) - len(named) + changes.more
        yield f"It {', '.join(named)}{f' and {more:,} more' if more else ''}."
