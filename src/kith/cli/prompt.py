"""Where a message is typed in `kith chat`, between replies or during one."""

from collections import deque
from collections.abc import Iterator

from kith.cli.output import tell

HINTS = "/ lists the commands, @path attaches a file, Ctrl+C stops a reply, and Ctrl+D leaves."


def is_goodbye(message: str) -> bool:
    return message.strip().lower().removeprefix("/") in ("exit", "quit")


class Prompt:
    def __init__(self, commands: list[dict[str, str]]) -> None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import ConditionalCompleter, WordCompleter
        from prompt_toolkit.filters import Condition

        about = {f"/{command['name']}": command["about"] for command in commands}
        names = WordCompleter(list(about), meta_dict=about, ignore_case=True, sentence=True)
        is_command = Condition(lambda: self._session.default_buffer.text.startswith("/"))
        self._session: PromptSession[str] = PromptSession(
            [("bold ansiyellow", "\nyou ")], completer=ConditionalCompleter(names, is_command)
        )
        self._must_wait = about.keys() - {"/stop"}
        self._waiting: deque[str] = deque()

    def __iter__(self) -> Iterator[str]:
        tell(f"Talk to Kith. {HINTS}")
        while True:
            try:
                yield self._waiting.popleft() if self._waiting else self._read()
            except KeyboardInterrupt:
                continue

    def during_a_reply(self) -> str:
        """A message to send at once, or nothing."""
        message = self._read().strip()
        if is_goodbye(message) or message.lower().partition(" ")[0] in self._must_wait:
            self._waiting.append(message)
            tell("That waits until the reply is over. Ctrl+C stops the reply.", "bright_black")
            return ""
        return message

    def _read(self) -> str:
        try:
            return self._session.prompt()
        except EOFError:
            return "exit"
