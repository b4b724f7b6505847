"""`kith ask` and `kith chat`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from kith.cli.output import Json, has_terminal, result, runnable, tell
from kith.cli.reach import connect, segment
from kith.core.errors import KithError

if TYPE_CHECKING:
    from kith.cli.client import Client

HINTS = "@path attaches a file, Ctrl+C stops a reply, and Ctrl+D leaves."

Conversation = Annotated[
    str | None, typer.Option("--conversation", "-c", metavar="ID", help="Continue this one.")
]
Private = Annotated[bool, typer.Option("--private", help="Only local models, and no web.")]
OffRecord = Annotated[bool, typer.Option("--off-record", help="Keep nothing on disk.")]


def ask(
    text: Annotated[list[str], typer.Argument(help="@path attaches a file. - reads the input.")],
    conversation: Conversation = None,
    private: Private = False,
    off_record: OffRecord = False,
    as_json: Json = False,
) -> None:
    """Say one thing to Kith, and print the answer."""
    from kith.cli.follow import Follower

    message = sys.stdin.read() if text == ["-"] else " ".join(text)
    with connect() as client:
        turn = Follower(client, conversation, quiet=as_json)
        try:
            turn.run(message, private=private, off_record=off_record)
        finally:
            _close(client, turn.conversation if off_record and not conversation else None)
        if as_json:
            result(as_json, turn.summary(), "")


def chat(
    conversation: Conversation = None, private: Private = False, off_record: OffRecord = False
) -> None:
    """Talk with Kith in the terminal. Ctrl+C stops a reply, and Ctrl+D leaves."""
    from kith.cli.follow import Follower

    with connect(share=has_terminal()) as client:
        if conversation:
            client.call("GET", f"/api/chat/conversations/{segment(conversation)}")
        for message in _typed() if has_terminal() else sys.stdin:
            command = message.strip().lower()
            if command.removeprefix("/") in ("exit", "quit"):
                break
            if command == "/help":
                tell(HINTS)
            if command in ("", "/help"):
                continue
            turn = Follower(client, conversation)
            try:
                turn.run(message, private=private, off_record=off_record)
            except (KeyboardInterrupt, typer.Abort):
                tell("Stopped.")
            except KithError as error:
                if not has_terminal():
                    raise
                tell(f"{error} The Up key brings your message back.", "red")
            conversation = turn.conversation
        _close(client, conversation if off_record else None)
    if conversation and has_terminal() and not off_record:
        tell(runnable(f"To go on with this later: kith chat --conversation {conversation}"))


def _close(client: "Client", off_record: str | None) -> None:
    """A running server would hold such a conversation until it stops."""
    if off_record and off_record.startswith("off-"):
        client.call("DELETE", f"/api/chat/conversations/{off_record}")


def _typed() -> Iterator[str]:
    from prompt_toolkit import PromptSession

    tell(f"Talk to Kith. {HINTS}")
    session: PromptSession[str] = PromptSession([("bold ansiyellow", "\nyou ")])
    while True:
        try:
            yield session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
