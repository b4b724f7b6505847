"""The list of tools, and the person's rule for each."""

import asyncio
from typing import get_args

from fastapi import APIRouter
from pydantic import Field

from kith.accounts.guard import Pin
from kith.agent.feature import Feature
from kith.agent.needs import MySpace, TheFeatures
from kith.agent.tool import Tool
from kith.core.audience import Effect
from kith.core.errors import NotFound
from kith.core.shape import Body, Shape
from kith.settings.config import Config
from kith.settings.general import TOOL_RULES, Rule

ROUTES = APIRouter()


class ToolRow(Shape):
    name: str
    group: str
    group_title: str
    label: str
    about: str
    effect: Effect | None = Field(description="Null where it depends on the call.")
    rule: Rule


class NewRule(Body):
    rule: Rule


def _row(group: Feature, tool: Tool, config: Config) -> ToolRow:
    return ToolRow(
        name=tool.name,
        group=group.name,
        group_title=group.about,
        label=tool.label,
        about=tool.about or tool.spec.description,
        effect=tool.effect if isinstance(tool.effect, Effect) else None,
        rule=tool.rule(config),
    )


@ROUTES.get("")
async def list_tools(space: MySpace, features: TheFeatures) -> list[ToolRow]:
    return [_row(f, tool, space.config) for f in features.all for tool in f.load("tools")]


@ROUTES.put("/{name}")
async def set_rule(
    name: str, body: NewRule, space: MySpace, features: TheFeatures, pin: Pin
) -> ToolRow:
    """The rule `allowed` leaves each call to the approval mode."""
    found = [(f, tool) for f in features.all for tool in f.load("tools") if tool.name == name]
    if not found:
        raise NotFound(f"There is no tool {name!r:.80}. List them with: kith tools list")
    [(group, tool)], config = found, space.config
    strictness = get_args(Rule).index
    if strictness(body.rule) < strictness(tool.rule(config)):
        await pin.demand()

    await asyncio.to_thread(config.update, TOOL_RULES, lambda rules: {**rules, name: body.rule})
    if tool.needs:
        await asyncio.to_thread(config.set, tool.needs, body.rule != "off")
        space.screens.changed("settings")
    space.screens.changed("tools")
    return _row(group, tool, config)
