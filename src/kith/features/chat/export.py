"""A conversation as a Markdown file. Only Kith's own lines stand outside a quotation."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo

from pydantic import Field

from kith.agent.space import Space
from kith.core.conversation import Conversation
from kith.core.entries import Entry, Message, Notice, Reply, Step, Summary
from kith.core.shape import Shape
from kith.features.chat.quoting import formatted, literal, plain, quoted
from kith.store.record import LAST_ID

AT_ONCE = 200  # entries; a turn that is running waits for no more than these

_ENDINGS = {
    "writing": "This reply was still being written.",
    "stopped": "This reply was stopped.",
    "cut": "This reply was cut off.",
    "too_long": "This reply reached the model's length limit.",
}
_OUTCOMES = {
    "done": "",
    "failed": " (failed)",
    "denied": " (not approved)",
    "refused": " (refused)",
    "waiting": " (waiting for an answer)",
}


class Export(Shape):
    name: str = Field(description="A file name that is safe on every system.")
    markdown: str


async def export(space: Space, conversation: str) -> Export:
    about, now = await space.record.conversations.get(conversation), space.now
    writer, first = _Writer(about.app or "You", now.tzinfo), 0
    parts = [_head(about, now)]
    while entries := await space.record.between(conversation, first, LAST_ID, AT_ONCE):
        parts += await asyncio.to_thread(writer.blocks, entries)
        first = entries[-1].id + 1

    # The date comes first, so that no title can make a hidden file or a Windows device's name.
    words = "-".join(re.findall(r"\w+", about.title.lower()))[:50].strip("-")
    name = f"{about.updated.astimezone(now.tzinfo):%Y-%m-%d}-{words or 'conversation'}.md"
    return Export(name=name, markdown=space.vault.redact("\n\n".join(parts)) + "\n")


def _head(about: Conversation, now: datetime) -> str:
    facts = [f"Exported on {_when(now)}. Times are in {now.tzinfo}."]
    facts += [f"Project: {about.project_name}."] if about.project_name else []
    facts += [f"Tags: {', '.join(about.tags)}."] if about.tags else []
    return f"# {literal(about.title)}\n\n{literal(' '.join(facts))}"


def _when(time: datetime) -> str:
    return f"{time.day} {time:%B %Y, %H:%M}"


class _Writer:
    def __init__(self, person: str, zone: tzinfo | None) -> None:
        self._person, self._zone = person, zone
        self._is_kiths_turn = False

    def blocks(self, entries: Iterable[Entry]) -> list[str]:
        blocks = []
        for entry in entries:
            said, is_kiths = list(_said(entry)), not isinstance(entry, Message)
            if said and not (is_kiths and self._is_kiths_turn):
                speaker = "Kith" if is_kiths else literal(self._person)
                blocks.append(f"## {speaker} · {_when(entry.time.astimezone(self._zone))}")
                self._is_kiths_turn = is_kiths
            blocks += said
        return blocks


def _said(entry: Entry) -> Iterator[str]:
    match entry:
        case Message():
            yield quoted(entry.text, plain)
        case Reply() if entry.text.strip():
            yield quoted(entry.text, formatted)
            if entry.state in _ENDINGS:
                yield f"*{_ENDINGS[entry.state]}*"
            if entry.unbacked:
                yield "*This reply claims an action that no step took.*"
        case Step():
            how = " (undone)" if entry.undone else _OUTCOMES.get(entry.status, " (under way)")
            yield f"**Step:** {literal(entry.title)}{how}"
        case Notice():
            yield f"**Notice:** {literal(entry.text)}"
        case Summary() if not entry.undone:
            yield "**Summary** of the earlier messages, which the model reads in their place:"
            yield quoted("\n".join([entry.text, *entry.excerpts]).strip(), plain)
