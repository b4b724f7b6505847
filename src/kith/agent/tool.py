"""A tool is a typed function with a docstring and an effect. Its schema comes from those."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError, create_model
from pydantic_core import to_json

from kith.agent.space import Space
from kith.core.audience import Audience, Effect
from kith.core.cards import Card
from kith.core.errors import KithError
from kith.core.labels import Labels
from kith.core.prompt import ToolSpec
from kith.gate.places import Places
from kith.settings.config import Config
from kith.settings.general import TOOL_RULES, Rule
from kith.settings.setting import Setting

T = TypeVar("T")
FromOne = Annotated[int, Field(ge=1)]  # Gemini refuses the schema of a PositiveInt
Arguments = dict[str, Any]
# Reverses what a point names, even if things changed `anyway`. Gives the point that redoes it.
Undo = Callable[[Space, str, bool], Awaitable[str]]


@dataclass(frozen=True)
class Result:
    """`text` is for the model and `card` for the screen.

    Without `labels`, what a tool read or fetched counts as outside text from its paths.
    """

    text: str
    card: Card | None = None
    labels: Labels | None = None
    title: str | None = None  # what the step line says, now that it is known how it went
    undo: str | None = None  # the point that the tool's `undo` takes
    listed: Sequence[str] = ()  # addresses that a search provider gave, which are free to open


@dataclass(frozen=True)
class Preview:
    """What a call would do, for the approval card. Working it out must change nothing.

    It runs before the person has said yes, so an error from it must give nothing away.
    """

    question: str
    card: Card | None = None
    basis: str = ""  # whatever else must be the same when the call runs, such as a file's hash
    secret: str = ""  # the label of a password box, whose content reaches `turn.secret` only


@dataclass(frozen=True, eq=False)
class Tool:
    run: Callable[..., Awaitable[Result]]
    effect: Effect | Callable[..., Effect]
    label: str
    about: str
    title: str
    preview: Callable[..., Awaitable[Preview]] | None
    source: str
    undo: Undo | None
    runs_programs: bool
    follows_links: bool
    needs: Setting[bool] | None
    recalls: bool

    @property
    def name(self) -> str:
        return self.run.__name__

    @cached_property
    def spec(self) -> ToolSpec:
        schema = self._arguments.model_json_schema()
        schema.pop("title")
        for field in schema["properties"].values():  # every token here is paid for on each turn
            field.pop("title", None)
            if field.get("format") == "path":
                del field["format"]
        return ToolSpec(self.name, " ".join((self.run.__doc__ or "").split()), schema)

    def parse(self, given: Mapping[str, JsonValue]) -> Arguments:
        named, known = set(essential(given)), self._arguments.model_fields
        # Dropping an argument, such as a folder to run in, would change something else than meant.
        if (not isinstance(self.effect, Effect) or self.effect.changes) and named - set(known):
            raise KithError(f"{self.name} takes only these arguments: {', '.join(known)}.")
        try:
            return dict(self._arguments.model_validate(given))
        except ValidationError as error:
            faults = "; ".join(f"{e['loc'][0]}: {e['msg']}" for e in error.errors())
            raise KithError(f"The arguments for {self.name} are wrong ({faults}).") from None

    def title_for(self, arguments: Mapping[str, object]) -> str:
        try:
            return " ".join(self.title.format_map(arguments)[:200].split())
        except KeyError:
            return self.label

    def rule(self, config: Config) -> Rule:
        if self.needs and not config.get(self.needs):
            return "off"
        return config.get(TOOL_RULES).get(self.name, "allowed")

    def is_within(self, audience: Audience) -> bool:
        """Whether any call of it could be. One whose effect varies is left to the gate."""
        effect = self.effect if isinstance(self.effect, Effect) else Effect.LOOK
        return audience.may_use(self.name, effect)

    def effect_of(self, places: Places, arguments: Arguments) -> Effect:
        return self.effect if isinstance(self.effect, Effect) else self.effect(places, **arguments)

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        types = get_type_hints(self.run, include_extras=True)
        _turn, *parameters = inspect.signature(self.run).parameters.values()
        fields: dict[str, Any] = {
            p.name: (types[p.name], ... if p.default is p.empty else p.default) for p in parameters
        }
        model = create_model(self.name, __config__=ConfigDict(validate_default=True), **fields)

        schema = model.model_json_schema()
        plain = sum(field.get("format") == "path" for field in schema["properties"].values())
        if to_json(schema).count(b'"format":"path"') > plain:
            raise TypeError(f"{self.name} nests a Path in another type, where the gate is blind.")
        return model


def tool(
    *,
    effect: Effect | Callable[..., Effect] = Effect.ACT,
    label: str,
    about: str = "",
    title: str,
    preview: Callable[..., Awaitable[Preview]] | None = None,
    source: str = "",
    undo: Undo | None = None,
    runs_programs: bool = False,
    follows_links: bool = True,
    needs: Setting[bool] | None = None,
    recalls: bool = False,
) -> Callable[[Callable[..., Awaitable[Result]]], Tool]:
    """Declare `async def name(turn, ...) -> Result` as a tool.

    An `effect` that varies is a function of the person's Places and the arguments, run in a thread.
    `label` and `about` are its row in Settings. `title` is its step line, filled in from the
    arguments. One of type Path or Url is shown to the gate. A Path arrives absolute with its links
    resolved: all of them, or without `follows_links` all but its last part. `source` names its
    outside text, if no argument does. It counts as Off until the setting that it `needs` is on.
    If it `recalls` the person's memory, only a model that may be sent memory is told its result.
    """
    return lambda run: Tool(
        run,
        effect,
        label,
        about,
        title,
        preview,
        source,
        undo,
        runs_programs,
        follows_links,
        needs,
        recalls,
    )


def of_type(kind: type[T], arguments: Arguments) -> dict[str, T]:
    return {name: value for name, value in arguments.items() if isinstance(value, kind)}


def essential(arguments: Mapping[str, T]) -> dict[str, T]:
    """An argument named `reason` is only shown, so a call with another is the same call."""
    return {name: value for name, value in arguments.items() if name != "reason"}
