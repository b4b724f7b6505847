"""The list of tools, and the person's rule for each."""

import asyncio

from fastapi import APIRouter

from kith.agent.needs import MySpace, TheTools
from kith.agent.tool import Tool
from kith.core.errors import NotFound
from kith.core.shape import Body, Shape
from kith.settings.config import Config
from kith.settings.general import TOOL_RULES, Rule

ROUTES = APIRouter()


class ToolRow(Shape):
    name: str
    group: str
    label: str
    about: str
    rule: Rule


class NewRule(Body):
    rule: Rule


def _row(group: str, tool: Tool, config: Config) -> ToolRow:
    rule = config.get(TOOL_RULES).get(tool.name, "allowed")
    about = tool.about or tool.spec.description
    return ToolRow(name=tool.name, group=group, label=tool.label, about=about, rule=rule)


@ROUTES.get("")
async def list_tools(space: MySpace, tools: TheTools) -> list[ToolRow]:
    return [_row(group, tool, space.config) for group, tool in tools.all()]


@ROUTES.put("/{name}")
async def set_rule(name: str, body: NewRule, space: MySpace, tools: TheTools) -> ToolRow:
    """The rule `allowed` leaves each call to the approval mode."""
    found = next(((group, tool) for group, tool in tools.all() if tool.name == name), None)
    if not found:
        raise NotFound(f"There is no tool {name!r:.80}. List them with: kith tools list")
    config = space.config
    await asyncio.to_thread(config.update, TOOL_RULES, lambda rules: {**rules, name: body.rule})
    space.screens.changed("tools")
    return _row(*found, config)
