"""Showing a turn in the terminal as it happens, and asking for approvals there."""

import re
import sys
from collections.abc import Iterator, Mapping

import typer
from pydantic import TypeAdapter

from kith.cli import approval
from kith.cli.client import Client
from kith.cli.output import StatusLine, has_terminal, inert, runnable, tell
from kith.cli.setup import choose_model
from kith.core.cards import Command, Sources
from kith.core.entries import Entry, Notice, Reply, Step, Summary, is_open
from kith.core.errors import KithError, Unavailable
from kith.core.events import Ended, Event, Progress, Saved, Started, Written

LAST_LINES = 6
SUMMARISED = "From here the model reads a summary of the earlier messages. Nothing is deleted."
_INTO_THE_APP = re.compile(r"\[([^][]+)]\((/[^()\s]*)\)")


class Follower:
    """One turn. With `quiet`, nothing goes to standard output."""

    def __init__(self, client: Client, conversation: str | None, *, quiet: bool = False) -> None:
        self.conversation = conversation
        self._client, self._quiet = client, quiet
        self._entries: dict[int, Entry] = {}
        self._turn = 0
        self._status = StatusLine()
        self._line_open = False
        self._failure: Notice | None = None

    def run(self, text: str, kind: Mapping[str, object]) -> None:
        """`kind` is the kind of conversation to begin, such as a private one.

        Raises KithError unless the turn finishes. Ctrl+C stops the reply.
        """
        options = {"fetch_model": not has_terminal(), "can_approve": has_terminal()}
        body = {"text": text, "conversation": self.conversation, **options, **kind}
        try:
            self._follow("/api/chat/turns/stream", body)
            if self._failure and self._failure.error == "no_model" and has_terminal():
                choose_model(self._client)
                self._follow(f"/api/chat/conversations/{self.conversation}/retry/stream", options)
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

    def _follow(self, path: str, body: object) -> None:
        self._failure, outcome = None, None
        events: TypeAdapter[Event] = TypeAdapter(Event)
        for event in map(events.validate_json, self._client.events(path, body)):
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
        if outcome is None or outcome == "stopped":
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
        elif isinstance(entry, Step) and entry.status == "waiting":
            self._settle()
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
