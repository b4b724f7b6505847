"""Recovering the tool calls that a model writes into its reply, as they stream past."""

import re
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import replace

from kith.agent.call_forms import LONGEST_OPENING, TAGS, UNDECIDED, name_opening, read_calls
from kith.agent.toolbox import Toolbox
from kith.core.entries import Call, Entry, Message, Step
from kith.core.prompt import Finish, Prompt, Words
from kith.models.model import Stream

LEAD = 200  # so many characters before a call are read for what it is meant as

_MAY_OPEN = re.compile(r"[<\[{`]")
_ANNOUNCED = r"(?i)\b(?:I['’]ll|I will|I need to|I(?:['’]m| am) going to|let me)\b"
_SHOWN = (
    r"""(?i)["“'>]\s*$|\b(?:examples?|e\.g|instance|like|format|syntax|show|would|could|if"""
    r"|says?|said|contains?|reads|wrote|quote\w*)\b"
)


async def with_calls_recovered(
    items: Stream, prompt: Prompt, tools: Toolbox, entries: Sequence[Entry] = ()
) -> Stream:
    """They become calls like any other. One that only quotes from `entries` stays text."""
    offered = {tool.name for tool in prompt.tools}
    sieve = Sieve(
        lambda name: name in offered or bool(tools.find(name)),
        lambda text: _is_quoted(text, entries),
    )
    async with aclosing(items):
        async for item in items:
            if offered and isinstance(item, Words) and item.part == "text":
                if text := sieve.feed(item.text):
                    yield item if text is item.text else Words("text", text)
            elif isinstance(item, Finish):
                text, calls = sieve.finish(is_cut=item.too_long)
                if text:
                    yield Words("text", text)
                yield replace(item, calls=item.calls or calls)  # some servers give both
            else:
                yield item


class Sieve:
    """Passes text on at once, and holds back only what opens as a call of a tool that exists."""

    def __init__(self, exists: Callable[[str], bool], is_quoted: Callable[[str], bool]) -> None:
        self._exists, self._is_quoted = exists, is_quoted
        self._held: list[str] = []
        self._name: str | None = None  # once it is known that a call has opened
        self._lead = ""
        self._ticks = 0  # while their number is odd, this is code

    def feed(self, piece: str) -> str:
        if self._name is not None:
            self._held.append(piece)
            return ""
        text, passed = self._held.pop() + piece if self._held else piece, 0
        for mark in _MAY_OPEN.finditer(text):
            at = mark.start()
            self._pass(text[passed:at])
            passed = at
            if self._ticks % 2 == 0 and self._opens(text[at : at + LONGEST_OPENING]):
                self._held = [text[at:]]
                return text[:at]
        self._pass(text[passed:])
        return text

    def finish(self, *, is_cut: bool) -> tuple[str, tuple[Call, ...]]:
        """What was held, as the text that it turned out to be and the calls."""
        held = "".join(self._held)
        if self._name is None or self._is_quoted(held):
            return held, ()
        calls, rest = read_calls(held)
        opens_the_reply = not self._lead.strip()
        if calls is None:  # its arguments do not parse, so its step fails and the model is told
            is_meant = opens_the_reply or is_cut or held.rstrip().endswith(">")
            broken = Call(id="", name=self._name, arguments=held)
            return ("", (broken,)) if is_meant and self._name else (held, ())
        is_amid_prose = rest and not (opens_the_reply and held.startswith(TAGS))
        if not calls or is_amid_prose or not all(self._exists(call.name) for call in calls):
            return held, ()
        return rest, tuple(calls)

    def _pass(self, text: str) -> None:
        self._ticks += text.count("`")
        self._lead = (self._lead + text)[-LEAD:]

    def _opens(self, start: str) -> bool:
        """Also true while it is too early to tell."""
        name = name_opening(start)
        if name is None or not self._may_follow(start):
            return False
        if name is UNDECIDED:
            return True
        if name and not self._exists(name):
            return False
        self._name = name
        return True

    def _may_follow(self, start: str) -> bool:
        """After prose, a tag is a call unless it is being shown, and JSON only if announced."""
        line = self._lead.rstrip().rpartition("\n")[2]
        if not line:
            return True
        if re.search(_SHOWN, line):
            return False
        if any(tag.startswith(start[: len(tag)]) for tag in TAGS):
            return True
        return self._lead.endswith("\n") and bool(re.search(_ANNOUNCED, line))


def _is_quoted(text: str, entries: Sequence[Entry]) -> bool:
    """Asked to show a file that holds a call, a model gives just that."""
    inside = re.search(r"(?s)\{.*\}|<function=.*</function>", text[:20_000])
    sources = [e.text for e in entries if type(e) is Message]
    sources += [e.output for e in entries if type(e) is Step and e.labels.sources]
    wanted = "".join(inside[0].split()) if inside else None
    return bool(wanted and any(wanted in "".join(source.split()) for source in sources))
