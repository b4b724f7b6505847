"""Finding messages, each with its place in the record."""

from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from kith.agent.space import Space
from kith.core.audience import Audience
from kith.core.entries import Message
from kith.core.labels import Labels
from kith.core.shape import Shape
from kith.settings.general import TIMEZONE


class Found(Shape):
    conversation: str
    title: str
    entry: int
    time: datetime
    speaker: Literal["you", "kith", "app"]
    text: str
    labels: Labels = Field(exclude=True)


async def find_messages(space: Space, audience: Audience, words: str, limit: int) -> list[Found]:
    passages = await space.index.search(words, audience, ["message"], limit)
    entries = {e.id: e for e in await space.record.some([p.source for p in passages])}
    titled = await space.record.conversations.some([e.conversation for e in entries.values()])
    zone = ZoneInfo(space.config.get(TIMEZONE))

    found = []
    for passage in passages:
        entry = entries.get(passage.source)
        if not entry or entry.conversation not in titled:  # deleted a moment ago
            continue
        author: Literal["you", "app"] = "app" if passage.audience == "app" else "you"
        found.append(
            Found(
                conversation=entry.conversation,
                title=titled[entry.conversation].title,
                entry=entry.id,
                time=entry.time.astimezone(zone),
                speaker=author if isinstance(entry, Message) else "kith",
                text=passage.text,
                labels=entry.labels,
            )
        )
    return found
