"""Slash commands. A feature declares each once, and it is the same on every surface."""

import re
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kith.core.events import TurnEvent
from kith.core.spelling import did_you_mean

if TYPE_CHECKING:
    from kith.agent.turn import Turn

_TYPED = re.compile(r"/([a-z]+)(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)
# "/models is full" is about a folder.
_OF_A_FOLDER = re.compile(r"(is|are|was|were|has|have|had|does|folder|directory)(n.?t)?\b", re.I)


@dataclass(frozen=True, kw_only=True)
class Slash:
    """`run` is given the words after the name. It yields events, and the text of its answer."""

    name: str
    about: str
    run: Callable[["Turn", str], AsyncIterator[TurnEvent | str]]
    takes: str = ""  # a hint for what may follow the name
    stops: bool = False  # it first stops the reply that is being written
    fresh: bool = False  # a surface begins a conversation with the words; `run` is for the rest

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.takes}".strip()


def typed_command(text: str, declared: Callable[[], Sequence[Slash]]) -> tuple[Slash, str] | None:
    """Nothing is imported unless the text looks like a command."""
    if not (typed := _TYPED.fullmatch(text.strip())):
        return None
    name, words = typed[1].lower(), typed[2] or ""
    commands = {each.name: each for each in declared()}
    if name in commands:
        return commands[name], words
    if _OF_A_FOLDER.match(words) or not (hint := did_you_mean(name, commands)):
        return None

    async def correct(_turn: "Turn", _words: str) -> AsyncIterator[str]:
        yield f"There is no command /{name}.{hint.replace('mean ', 'mean /')} /help lists them all."

    return Slash(name=name, about="", run=correct), words
