"""Having a model write better titles, in the person's pauses."""

import logging
import re
from functools import partial

from kith.agent import titles
from kith.agent.errand import CapReached, Errand, seconds_to_tomorrow
from kith.agent.parts import Job
from kith.core.entries import Message
from kith.core.errors import KithError
from kith.core.outside import defused
from kith.core.tokens import clipped
from kith.store.record import LAST_ID

RULES = (
    "You name conversations. Reply with only a title of two to six words that says what the "
    "message is about, in the message's language. Do not answer the message."
)
READ_ENTRIES = 60
READ_TOKENS = 300
ANSWER_TOKENS = 40
MOST_WORDS = 8

_WRAPPING = " \"'`*#“”‘’«»「」.。"
_LABEL = re.compile(r"^title\W*:", re.IGNORECASE)
_NO_TITLE = re.compile(
    r"[\n<>\[\]{}|`*\\]|://|www\.|[.!?] [A-Z]|[,:!]$|^(I|I['’]\w+|Sure|Sorry|Here|As an?)\b"
)


async def write_titles(job: Job) -> None:
    space = job.space
    while conversation := await space.record.conversations.next_to_title():
        try:
            await job.when_idle(partial(_write_one, job, conversation))
        except CapReached:
            wait = seconds_to_tomorrow(space)
            await space.queue.add(titles.JOB, after_seconds=wait)
            return
        except KithError as error:  # the first title will do, so there is no second try
            logging.getLogger(__name__).info("No title was written (%s)", error.code)
            await space.record.conversations.settle_title(conversation, None)


async def _write_one(job: Job, conversation: str) -> None:
    record = job.space.record
    thread = await record.conversations.thread(conversation)
    if thread.titling != "due":
        return

    entries = await record.between(conversation, 0, LAST_ID, READ_ENTRIES)
    own = [e.text for e in entries if isinstance(e, Message) and not e.labels.sources]
    words, answer = clipped("\n".join(filter(titles.has_topic, own)), READ_TOKENS), ""
    if words:
        errand = Errand(job.space, job.models, "titles", thread)
        text = f"The message:\n{defused(words)}\n\nIts title, in two to six words:"
        answer, _ = await errand.ask(RULES, lambda _room: text, ANSWER_TOKENS)
    await record.conversations.settle_title(conversation, title_in(answer, words))
    job.space.screens.changed("chat")


def title_in(answer: str, words: str) -> str | None:
    """None unless it is one short line that has something in common with the person's words."""
    title = _LABEL.sub("", answer.strip(_WRAPPING)).strip(_WRAPPING)
    is_short = len(title) <= titles.LONGEST and len(title.split()) <= MOST_WORDS
    if not (is_short and title.isprintable()) or _NO_TITLE.search(title):
        return None
    # Word stems, or pairs of characters for scripts that leave no spaces.
    stems = re.findall(r"[\u0e00-\u0eff\u3040-\ud7ff]{2}|\b\w{4}", title.casefold())
    return title if any(stem in words.casefold() for stem in stems) else None


JOBS = [write_titles]
