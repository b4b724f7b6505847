"""The forms in which models write a tool call as text."""

import json
import re
from functools import cache
from itertools import product

from kith.core.entries import Call

LONGEST_OPENING = 200
MOST_CALLS = 16
UNDECIDED = "…"

_MISTRAL = "[TOOL_CALLS]"
_WRAPPERS = (
    "<tool_call>",
    "<tools>",
    "<function_call>",
    "<|tool_call|>",
    "<|python_tag|>",
    _MISTRAL,
)
TAGS = (*_WRAPPERS, "<function=")
_FENCES = ("", "```", "```json", "```xml", "```tool_call", "```tool_code")
_NAMELESS = '{"arguments":{'
_STARTS = ('{"name":"', '[{"name":"', '{"type":"function","name":"', "<function=", _NAMELESS)
_BETWEEN = (
    r"(?:[\s;]|```\w*|</?(?:tool_call|tools|function_call|function)>|<\|\w+\|>|\[/?TOOL_CALLS\])*"
)
_NAMED = r"<function=([\w-]+)>\s*|(?<=CALLS\])\s*([\w-]+)(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?\s*"
_PARAMETER = r"(?s)<parameter=([\w-]+)>\n?(.*?)\n?</parameter>\s*"


@cache
def _openings() -> tuple[tuple[str, ...], frozenset[str]]:
    """All that may come before a tool's name, without spaces, and every start of those."""
    whole = (*map("".join, product(_FENCES, ("", *_WRAPPERS), _STARTS)), _MISTRAL)
    return whole, frozenset(each[:end] for each in whole for end in range(1, len(each) + 1))


def name_opening(start: str) -> str | None:
    """The tool that `start` opens a call of: "" if it is named later, and None if it is no call."""
    openings, beginnings = _openings()
    head, may_grow = "".join(start.split()), len(start) < LONGEST_OPENING
    if head in beginnings:
        return UNDECIDED if may_grow else None
    if head[:2] not in beginnings or not head.startswith(openings):
        return None
    opening = next(each for each in openings if head.startswith(each))
    if opening.endswith(_NAMELESS):
        return ""
    name, *after = re.split(r"[^\w-]", head.removeprefix(opening), maxsplit=1)
    return (name or None) if after else UNDECIDED if may_grow else None


def read_calls(text: str) -> tuple[list[Call] | None, str]:
    """The calls that `text` opens with, and the text after them. None if one is broken."""
    calls: list[Call] = []
    at, between = 0, re.compile(_BETWEEN)
    while len(calls) < MOST_CALLS:
        gap = between.match(text, at)
        assert gap
        at = gap.end()
        try:
            more, end = _calls_at(text, at)
        except (ValueError, RecursionError):
            return None, ""
        if not more:
            break
        calls, at = calls + more, end
    return calls[:MOST_CALLS], text[at:]


def _calls_at(text: str, at: int) -> tuple[list[Call], int]:
    decoder = json.JSONDecoder(strict=False)  # small models put real line breaks in strings
    if named := re.compile(_NAMED).match(text, at):
        at = named.end()
        if text.startswith("{", at):
            arguments, at = decoder.raw_decode(text, at)
        else:
            arguments = {}
            while parameter := re.compile(_PARAMETER).match(text, at):
                arguments[parameter[1]], at = parameter[2], parameter.end()
            if not text.startswith("</function>", at):
                raise ValueError
        return [_call(named[1] or named[2], arguments)], at

    if not re.compile(r"\[?\s*\{").match(text, at):
        return [], at
    value, end = decoder.raw_decode(text, at)
    items = value if isinstance(value, list) else [value]
    calls = [call for item in items if (call := _as_call(item, is_tagged=text.startswith(TAGS)))]
    return (calls, end) if len(calls) == len(items) else ([], at)


def _as_call(item: object, *, is_tagged: bool) -> Call | None:
    """With a description, it is a tool's definition."""
    if not isinstance(item, dict) or not isinstance(name := item.get("name"), str):
        return None
    given = item.get("arguments", item.get("parameters", {} if is_tagged else None))
    if given is None or item.keys() - {"name", "arguments", "parameters", "type", "id"}:
        return None
    return _call(name, given)


def _call(name: str, arguments: object) -> Call:
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return Call(id="", name=name, arguments=text.encode().decode())  # half a character is broken
