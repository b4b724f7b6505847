"""What the readers of all formats share: limits, and gathering how an answer ends."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TypeVar

from pydantic import JsonValue, ValidationError

from kith.core.entries import Call, Usage
from kith.core.prompt import Finish, Words
from kith.core.shape import Shape
from kith.models.errors import ModelFailed
from kith.models.failures import cut_off
from kith.models.model import Endpoint
from kith.models.wire.reasoning import ReasoningSplitter

MOST_CHARACTERS = 1_000_000
MOST_CALLS = 64

S = TypeVar("S", bound=Shape)


class Reader(ABC):
    def __init__(self, endpoint: Endpoint) -> None:
        self.complete = False  # the answer is whole, though its usage may yet follow
        self.over = False  # nothing follows, though the connection may stay open
        self._title = endpoint.title
        self._splitter = ReasoningSplitter()
        self._usage: Usage | None = None
        self._too_long = False
        self._size = 0

    @abstractmethod
    def read(self, payload: str) -> Iterator[Words]:
        """One event, one line, or the whole answer of a server that does not stream."""

    @abstractmethod
    def _calls(self) -> list[Call]: ...

    def _sealed(self) -> dict[str, JsonValue]:
        """What the provider wants back, unchanged, with the results of the calls."""
        return {}

    def finish(self) -> Iterator[Words | Finish]:
        if not self.complete:
            raise cut_off(self._title)
        yield from self._splitter.finish()
        calls = self._calls()
        self._count("", len(calls))
        sealed = self._sealed() if calls and not self._too_long else {}
        yield Finish(tuple(calls), self._usage, self._too_long, sealed)

    def _parsed(self, shape: type[S], payload: str) -> S:
        try:
            return shape.model_validate_json(payload)
        except ValidationError:
            raise ModelFailed(
                f"{self._title} sent something that is not a chat answer: {payload!r:.80}. "
                "Check the address, which usually ends in /v1, and the kind of API."
            ) from None

    def _words(self, text: str = "", reasoning: str = "") -> Iterator[Words]:
        self._count(reasoning + text)
        if reasoning:
            yield Words("reasoning", reasoning)
        if text:
            yield from self._splitter.feed(text)

    def _count(self, more: str, calls: int = 0) -> None:
        self._size += len(more)
        if self._size > MOST_CHARACTERS or calls > MOST_CALLS:
            raise ModelFailed(f"{self._title} did not stop writing. Try again, or pick another.")

    def _declined(self) -> ModelFailed:
        return ModelFailed(
            f"{self._title} declined to go on, by its provider's rules. "
            "Say it in other words, or pick another model."
        )
