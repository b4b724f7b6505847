"""`kith ask` and `kith chat`."""

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kith.cli.output import Json, has_terminal, result, runnable, tell
from kith.cli.prompt import Prompt, is_goodbye
from kith.cli.reach import connect, segment
from kith.core.errors import KithError

if TYPE_CHECKING:
    from kith.cli.client import Client
    from kith.cli.keyboard import Keyboard

Conversation = Annotated[
    str | None, typer.Option("--conversation", "-c", metavar="ID", help="Continue this one.")
]
Project = Annotated[str | None, typer.Option(metavar="NAME", help="Begin it in this project.")]
Private = Annotated[bool, typer.Option("--private", help="Only local models, and no web.")]
OffRecord = Annotated[bool, typer.Option("--off-record", help="Keep nothing on disk.")]


@dataclass
class _Talk:
    """The conversation that the next message goes to, and the kind to begin if there is none."""

    client: "Client"
    conversation: str | None
    kind: dict[str, Any]
    given: str | None  # the one that it was asked to continue, which is not its to end

    def about(self) -> Any:
        return self.client.call(
            "GET", f"/api/chat/conversations/{segment(self.conversation or '')}"
        )

    def commands(self) -> Any:
        return self.client.call("GET", "/api/help/commands")

    def to_send(self, message: str) -> str:
        """A command such as /new leaves the conversation, and only its words are sent."""
        name, *words = message.split(maxsplit=1) or [""]
        commands = self.commands() if name.startswith("/") else []
        if not any(each["fresh"] and each["name"] == name[1:].lower() for each in commands):
            return message
        if self.conversation:
            about = self.about()
            self.kind = {key: about[key] for key in self.kind}
        self.conversation = None
        return "".join(words)

    def end(self, conversation: str | None) -> None:
        """A running server would hold one that is off the record until it stops."""
        if conversation and conversation != self.given and conversation.startswith("off-"):
            self.client.call("DELETE", f"/api/chat/conversations/{conversation}")


def ask(
    text: Annotated[list[str], typer.Argument(help="@path attaches a file. - reads the input.")],
    conversation: Conversation = None,
    project: Project = None,
    private: Private = False,
    off_record: OffRecord = False,
    as_json: Json = False,
) -> None:
    """Say one thing to Kith, and print the answer."""
    from kith.cli.follow import Follower

    message = sys.stdin.read() if text == ["-"] else " ".join(text)
    kind = {"project": project, "private": private, "off_record": off_record}
    with connect() as client:
        talk = _Talk(client, conversation, kind, given=conversation)
        message = talk.to_send(message)
        turn = Follower(client, talk.conversation, quiet=as_json)
        try:
            turn.run(message, talk.kind)
        finally:
            talk.end(turn.conversation)
        if as_json:
            result(as_json, turn.summary(), "")


def chat(
    conversation: Conversation = None,
    project: Project = None,
    private: Private = False,
    off_record: OffRecord = False,
) -> None:
    """Talk with Kith in the terminal. Ctrl+C stops a reply, and Ctrl+D leaves."""
    kind = {"project": project, "private": private, "off_record": off_record}
    with connect(share=has_terminal()) as client:
        talk = _Talk(client, conversation, kind, given=conversation)
        if conversation:
            talk.about()
        prompt = Prompt(talk.commands()) if has_terminal() else None
        keyboard = None
        if prompt and sys.platform != "win32":
            from kith.cli.keyboard import Keyboard

            keyboard = Keyboard(prompt.during_a_reply)
        for message in prompt or sys.stdin:
            if is_goodbye(message):
                break
            try:
                _say(talk, message, keyboard)
            except (KeyboardInterrupt, typer.Abort):
                tell("Stopped.")
            except KithError as error:
                if not has_terminal():
                    raise
                tell(f"{error} The Up key brings your message back.", "red")
        talk.end(talk.conversation)
    if talk.conversation and has_terminal() and not talk.kind["off_record"]:
        tell(runnable(f"To go on with this later: kith chat --conversation {talk.conversation}"))


def _say(talk: _Talk, message: str, keyboard: "Keyboard | None") -> None:
    from kith.cli.follow import Follower

    before = talk.conversation
    message = talk.to_send(message)
    if talk.conversation != before:
        talk.end(before)
        tell("A new conversation begins.", "bright_black")
    if not message.strip():
        return

    turn = Follower(talk.client, talk.conversation, keyboard=keyboard)
    try:
        turn.run(message, talk.kind)
    finally:
        talk.conversation = turn.conversation
        if turn.conversation:  # a command may now move it to another project
            talk.kind["project"] = None
