"""Every feature's tools: the few that are in each prompt, and the groups that join on demand."""

from collections.abc import Callable, Iterable
from functools import cached_property

from pydantic import JsonValue
from pydantic_core import from_json, to_json

from kith.agent.direct import DirectRequests
from kith.agent.feature import Features
from kith.agent.slash import Slash, typed_command
from kith.agent.tool import Tool
from kith.core.audience import Audience, Effect
from kith.core.entries import Call
from kith.core.prompt import ToolSpec
from kith.search.lookup import Lookup
from kith.settings.config import Config
from kith.settings.general import LOCAL_ONLY

GROUPS_AT_ONCE = 2

# A changed tool list makes a local engine recompute the whole prompt, and many servers let a model
# call only listed tools. So a late group is described in a message and called through this one.
USE_TOOL = ToolSpec(
    "use_tool",
    "Call a tool that a note described. To look for more tools, use the name find_tools with "
    "the argument need.",
    {
        "type": "object",
        "properties": {"name": {"type": "string"}, "arguments": {"type": "object"}},
        "required": ["name"],
    },
)

Usable = Callable[[Tool], bool]


class Toolbox:
    def __init__(self, features: Features) -> None:
        self.features = features

    @cached_property
    def core(self) -> dict[str, Tool]:
        return {
            tool.name: tool
            for feature in self.features.all
            if feature.core_tools
            for tool in feature.load("tools")
            if tool.name in feature.core_tools
        }

    @cached_property
    def direct(self) -> DirectRequests:
        return DirectRequests(self.features.gather("requests"), self)

    @cached_property
    def slash(self) -> list[Slash]:
        return sorted(self.features.gather("slash"), key=lambda command: command.name)

    def command(self, text: str, audience: Audience) -> tuple[Slash, str] | None:
        """The slash command that a message is, with its words. They are the owner's alone."""
        if audience.kind != "owner":
            return None
        return typed_command(text, lambda: self.slash)

    def find(self, name: str) -> Tool | None:
        """Any tool, whether or not its group is in the prompt. Groups grant nothing."""
        return self.core.get(name) or next((t for _, t in self.all() if t.name == name), None)

    def all(self) -> Iterable[tuple[str, Tool]]:
        return ((f.name, tool) for f in self.features.all for tool in f.load("tools"))

    @staticmethod
    def usable_by(audience: Audience, config: Config) -> Usable:
        """Which tools to offer. The gate still decides each call."""
        barred = {Effect.FETCH} if config.get(LOCAL_ONLY) else set()

        def usable(tool: Tool) -> bool:
            is_on = tool.rule(config) != "off"
            return is_on and tool.effect not in barred and tool.is_within(audience)

        return usable

    def specs(self, usable: Usable, *, with_groups: bool) -> tuple[ToolSpec, ...]:
        core = tuple(tool.spec for tool in self.core.values() if usable(tool))
        return (*core, USE_TOOL) if with_groups else core

    def matching(self, message: str, usable: Usable) -> list[str]:
        """A line for each tool in the groups whose cues are in a message. It imports only those."""
        return self._described(self._cues.best(message, GROUPS_AT_ONCE), usable)

    def suiting(self, need: str, usable: Usable) -> list[str]:
        """The same for what the model says it needs, looking at every tool's description."""
        return self._described(self._descriptions.best(need, GROUPS_AT_ONCE), usable)

    def _described(self, groups: list[str], usable: Usable) -> list[str]:
        tools = [t for f in self.features.all if f.name in groups for t in f.load("tools")]
        return [describe(tool) for tool in tools if tool.name not in self.core and usable(tool)]

    @cached_property
    def _cues(self) -> Lookup:
        return Lookup({f.name: f.cues for f in self.features.all if f.cues})

    @cached_property
    def _descriptions(self) -> Lookup:
        texts = {f.name: f"{f.about} {f.cues}" for f in self.features.all if f.cues}
        for group, tool in self.all():
            if group in texts:
                texts[group] += f" {tool.label} {tool.spec.description}"
        return Lookup(texts)


def describe(tool: Tool) -> str:
    arguments = to_json(tool.spec.parameters["properties"]).decode()
    return f"{tool.name}: {tool.spec.description} Arguments: {arguments}"


def unpack(call: Call) -> tuple[str, dict[str, JsonValue] | None]:
    """The tool that a call is for and its arguments, or None if those are not a JSON object."""
    arguments = _object(call.arguments)
    if call.name == USE_TOOL.name and arguments and isinstance(name := arguments.get("name"), str):
        return name, _object(arguments.get("arguments"))
    return call.name, arguments


def _object(value: JsonValue) -> dict[str, JsonValue] | None:
    if isinstance(value, str):
        try:
            value = from_json(value.strip() or "{}", allow_inf_nan=False)
        except ValueError:
            return None
    return {} if value is None else value if isinstance(value, dict) else None
