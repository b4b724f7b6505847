"""Counting what a model call uses. Every call, for whatever purpose, goes through here."""

import asyncio
from contextlib import aclosing
from dataclasses import dataclass, replace

from kith.agent.space import Space
from kith.agent.window import size_of
from kith.core.entries import Usage
from kith.core.prompt import Finish, Prompt, Words
from kith.core.tokens import estimate
from kith.models.model import Model, Stream


@dataclass
class Meter:
    """For one call. Afterwards `used` is set, even if the answer was stopped half way."""

    space: Space
    model: Model
    purpose: str
    background: bool = False
    used: Usage | None = None

    async def stream(self, prompt: Prompt) -> Stream:
        written: list[str] = []
        try:
            async with aclosing(self.model.stream(prompt)) as items:
                async for item in items:
                    if isinstance(item, Finish):
                        written += [call.arguments for call in item.calls]
                        self._count(item.usage or _guess(prompt, written))
                        yield replace(item, usage=self.used)
                        continue
                    if isinstance(item, Words):
                        written.append(item.text)
                    yield item
        except asyncio.CancelledError:
            written.append("")  # a request that is given up has been paid for all the same
            raise
        finally:
            if written and not self.used:
                self._count(_guess(prompt, written))

    def _count(self, used: Usage) -> None:
        if used.cost is None and self.model.price:  # some services say what they charged
            used = used.model_copy(update={"cost": self.model.price.of(used)})
        self.used, day = used, self.space.now.date()
        self.space.ledger.add(day, self.model.name, self.purpose, self.background, used)


def _guess(prompt: Prompt, written: list[str]) -> Usage:
    return Usage(input=size_of(prompt), output=estimate("".join(written)), estimated=True)
