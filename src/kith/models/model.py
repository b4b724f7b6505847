"""A model that is ready to answer, and the address at which an adapter reaches it."""

from collections.abc import AsyncGenerator, Callable, Mapping
from dataclasses import dataclass, field

import httpx2
from pydantic import JsonValue

from kith.core.events import Progress
from kith.core.prompt import Finish, Prompt, Words
from kith.models.prices import Price
from kith.models.settings import Api

Stream = AsyncGenerator[Words | Progress | Finish, None]


@dataclass(frozen=True)
class Endpoint:
    client: httpx2.AsyncClient
    url: str  # up to and including /v1
    auth: httpx2.Auth
    title: str  # how errors name it
    model: str = ""
    patience: float = 30
    extra: Mapping[str, JsonValue] = field(default_factory=dict)  # added to each request
    keep_alive: bool = False
    api: Api = "openai"
    window: int | None = None  # for a server that can be told it
    longest_reply: int | None = None  # for a format that must name one

    @property
    def identity(self) -> str:
        """Signed reasoning is good only for the model that made it, and no other may see it."""
        return f"{self.api} {self.url} {self.model}"

    @property
    def headers(self) -> dict[str, str]:
        """llama.cpp drops kept connections under load, so only a server known not to keeps one."""
        closing = {} if self.keep_alive else {"Connection": "close"}
        version = {"anthropic-version": "2023-06-01"} if self.api == "anthropic" else {}
        return {"Content-Type": "application/json", **closing, **version}

    @property
    def root(self) -> str:
        """Where a server keeps the routes that are its own and not OpenAI's."""
        return self.url.removesuffix("/v1")


@dataclass
class Abilities:
    """What a server says of a model. A turn corrects this when the server proves it wrong."""

    window: int
    tools: bool
    keep_alive: bool = True
    longest_reply: int | None = None
    has_overflowed: bool = field(default=False, compare=False)
    pictures: bool | None = None  # None if the server does not say, and then it is tried


@dataclass(frozen=True)
class Model:
    name: str
    can: Abilities
    stream: Callable[[Prompt], Stream]
    identity: str = ""
    place: str | None = None  # who gets the words, unless they stay on this computer
    may_recall: bool = True  # whether the person's memory may be sent to it
    price: Price | None = None
