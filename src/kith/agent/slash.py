"""Slash commands. A feature declares each once, and it is the same on every surface."""

import re
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kith.core.events import TurnEvent

if TYPE_CHECKING:
    from kith.agent.turn import Turn

_TYPED = re.compile(r"/([a-z]+)(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, kw_only=True)
class Slash:
    """`run` is given the words after the name. It yields events, and the text of its answer."""

    name: str
    about: str
    run: Callable[["Turn", str], AsyncIterator[TurnEvent | str]]
    takes: str = ""  # a hint for what may follow the name
    stops: bool = False  # it first stops the reply that is being written


def typed_command(text: str, declared: Callable[[], Sequence[Slash]]) -> tuple[Slash, str] | None:
    """Nothing is imported unless the text looks like a command."""
    if not (typed := _TYPED.fullmatch(text.strip())):
        return None
    command = next((each for each in declared() if each.name == typed[1].lower()), None)
    return (command, typed[2] or "") if command else None
