"""The title that a conversation has from its first moment, and whether it needs a better one."""

import re
import textwrap

from kith.agent.space import Space
from kith.settings.limits import BACKGROUND_WAIT
from kith.store.conversations import Thread

JOB = "projects.write_titles"
LONGEST = 60
WAKE_AFTER = 10  # seconds, so that the job is not even imported on the way to the first word

_COMMAND = re.compile(r"/[a-z]+(\s|$)", re.IGNORECASE)
_GREETING = """
    hi hello hey heya hiya howdy yo greetings good morning afternoon evening day there again kith
    how are you is it going s what whats up ok okay thanks
    hola buenas buenos días hallo guten tag morgen bonjour salut ciao olá oi hej hei hoi
    привет здравствуйте 你好 こんにちは 안녕 안녕하세요
""".split()  # noqa: SIM905


def title_from(text: str) -> str:
    line = _first_line(text)
    title = textwrap.shorten(line, LONGEST, placeholder="…")
    return title if len(title) > 20 or title == line else line[:LONGEST]


def has_topic(text: str) -> bool:
    """Not if it is a mere greeting, or a slash command."""
    words = re.findall(r"\w+", text[:300].casefold())
    return not _COMMAND.match(text.lstrip()) and any(word not in _GREETING for word in words)


def weigh_title(thread: Thread, text: str) -> None:
    """Before a message is stored. The verdict is written along with it, at no cost of its own."""
    if not (thread.title or thread.off_record):
        line = _first_line(text)
        thread.titling = "settled" if len(line) <= LONGEST and has_topic(line) else "poor"
    if thread.titling == "poor" and has_topic(text):
        thread.titling = "due"


async def queue_better(space: Space, thread: Thread) -> None:
    if thread.titling == "due":
        wait = min(space.config.get(BACKGROUND_WAIT), WAKE_AFTER)
        await space.queue.ensure(JOB, after_seconds=wait)


def _first_line(text: str) -> str:
    line = " ".join(text.lstrip()[:300].partition("\n")[0].split())
    return line.replace("@attachments/", "")
