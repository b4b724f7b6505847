"""A request to a model and its answer, in no provider's format."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import JsonValue

from kith.core.entries import Call, Sealed, Usage

PIXELS_A_TOKEN = 750  # Anthropic's rate. Most other models take fewer tokens


@dataclass(frozen=True, slots=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, JsonValue]


@dataclass(frozen=True, slots=True)
class Sight:
    """A picture in a request, named by the step that keeps it."""

    step: int
    width: int
    height: int


@dataclass(slots=True)
class Speech:
    """One side's words. Each call comes with its result, so no history can orphan either."""

    role: Literal["user", "assistant"]
    text: str
    calls: tuple[tuple[Call, str], ...] = ()
    sealed: Sealed | None = None
    pictures: tuple[Sight, ...] = ()


@dataclass(frozen=True, slots=True)
class Prompt:
    rules: str
    tools: tuple[ToolSpec, ...] = ()
    history: tuple[Speech, ...] = ()
    jpegs: Mapping[int, bytes] = field(default_factory=dict, repr=False)  # added as it is sent
    longest: int | None = None  # the tokens at which the server is to end its answer

    def encoded(self, speech: Speech) -> list[str]:
        """Its pictures in base64."""
        kept = (self.jpegs.get(picture.step) for picture in speech.pictures)
        return [b64encode(jpeg).decode() for jpeg in kept if jpeg]

    def data_urls(self, speech: Speech) -> list[str]:
        return [f"data:image/jpeg;base64,{picture}" for picture in self.encoded(speech)]

    def sealed_only_by(self, maker: str) -> "Prompt":
        return self._unsealed([bool(s.sealed and s.sealed.by != maker) for s in self.history])

    def sealed_in_this_turn_only(self) -> "Prompt":
        """A signature covers all that was before it, and old turns get cut short."""
        last = max((n for n, speech in enumerate(self.history) if speech.role == "user"), default=0)
        return self._unsealed([bool(s.sealed) and n < last for n, s in enumerate(self.history)])

    def _unsealed(self, which: list[bool]) -> "Prompt":
        if not any(which):
            return self
        marked = zip(self.history, which, strict=True)
        return replace(self, history=tuple(replace(s, sealed=None) if m else s for s, m in marked))


@dataclass(frozen=True, slots=True)
class Words:
    part: Literal["text", "reasoning"]
    text: str


@dataclass(frozen=True, slots=True)
class Finish:
    """The last item of every answer that was not cut off."""

    calls: tuple[Call, ...] = ()
    usage: Usage | None = None
    too_long: bool = False
    sealed: dict[str, JsonValue] = field(default_factory=dict)
