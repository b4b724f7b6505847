"""The commands for finding one's way."""

import asyncio
from collections.abc import AsyncIterator

from kith.agent.slash import Slash
from kith.agent.turn import Turn


async def explain(turn: Turn, question: str) -> AsyncIterator[str]:
    from kith.features.help.answers import MANUAL, answer

    if question:
        yield await asyncio.to_thread(answer, turn.tools, question)
        return
    commands = "\n".join(f"- `{each.usage}`: {each.about}" for each in turn.tools.slash)
    yield f"{commands}\n\n`@path` attaches a file from your workspace. There is more in {MANUAL}."


async def cannot_leave(_turn: Turn, _words: str) -> AsyncIterator[str]:
    yield (
        "Here the program that you are using picks the conversation. "
        "Start a new one there, or send another name in X-Kith-Conversation."
    )


SLASH = [
    Slash(
        name="help",
        takes="[topic]",
        about="List the commands, or look something up in the manual",
        run=explain,
    ),
    Slash(
        name="new",
        takes="[message]",
        about="Start a new conversation of the same kind",
        run=cannot_leave,
        fresh=True,
    ),
]
