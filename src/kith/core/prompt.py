"""A request to a model and its answer, in no provider's format."""

from dataclasses import dataclass
from typing import Literal

from pydantic import JsonValue

from kith.core.entries import Call, Usage


@dataclass(frozen=True, slots=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, JsonValue]


@dataclass(slots=True)
class Speech:
    """One side's words. Each call comes with its result, so no history can orphan either."""

    role: Literal["user", "assistant"]
    text: str
    calls: tuple[tuple[Call, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Prompt:
    rules: str
    tools: tuple[ToolSpec, ...] = ()
    history: tuple[Speech, ...] = ()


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
