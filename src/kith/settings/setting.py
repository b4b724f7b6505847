"""The declaration of one setting, and how a typed or stored value becomes a valid one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from kith.store.home import Home

T = TypeVar("T")
Scope = Literal["server", "person"]
Control = Literal["switch", "choice", "text", "number", "list", "timezone", "secret"]


@dataclass(frozen=True, kw_only=True, eq=False)
class Setting(Generic[T]):
    key: str
    type: Any  # anything that pydantic can validate
    default: T
    title: str
    description: str
    section: str | None  # None keeps it off the Settings page, because another page edits it
    scope: Scope = "person"
    common: bool = False
    restart: bool = False
    folder: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)  # value: label
    control: Control | None = None
    check: Callable[[T, Home], T] | None = None  # tidies a value, or raises ValueError
    loosens: Callable[[T, T], bool] | None = (
        None  # whether going from one to the other needs the PIN
    )
    secret_for: str | None = None  # the one origin that it is sent to; the vault keeps it
    job: str | None = None  # "feature.function", queued when the value is changed

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    @property
    def kind(self) -> Control:
        by_type: dict[type, Control] = {
            bool: "switch",
            int: "number",
            float: "number",
            tuple: "list",
        }
        inferred = "choice" if self.choices else by_type.get(type(self.default), "text")
        return "secret" if self.secret_for else self.control or inferred

    def parse(self, raw: object, home: Home) -> T:
        """Raises ValueError with what the value should have been."""
        if isinstance(raw, bool) and self.kind == "number":
            whole = "whole " if isinstance(self.default, int) else ""
            raise ValueError(f"It should be a {whole}number")
        if isinstance(raw, str):
            raw = raw.strip()
            if self.kind == "list":
                raw = raw.replace(",", " ").split()
            elif self.choices:
                raw = raw.lower()
        try:
            value = self.adapter.validate_python(raw)
        except ValidationError as error:
            first = error.errors()[0]
            said = first["msg"].removeprefix("Value error, ")
            wanted = "Input should be true or false" if self.kind == "switch" else said
            where = f" (at {'.'.join(map(str, first['loc']))})" if first["loc"] else ""
            raise ValueError(wanted.replace("Input", "It") + where) from error
        return self.check(value, home) if self.check else value
