"""Direct requests: whole sentences that become a tool call with no model."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from kith.core.entries import Entry

if TYPE_CHECKING:
    from hassil import Intents

    from kith.agent.toolbox import Toolbox

LONGEST = 500

# Pieces that many templates share.
OPENING = "[hey|hi|ok|okay] [kith] [please]"
WHAT_IS = "(what is|what's|whats)"

_SLOT = re.compile(r"{(\w+)}")
_OPTIONAL = re.compile(r"\[[^][]*]")
_CHOICE = re.compile(r"\(([^()|]*)[^()]*\)")


@dataclass(frozen=True)
class Occasion:
    """A whole message, with what came before it and what Kith can do."""

    text: str
    earlier: Sequence[Entry]
    tools: "Toolbox"
    has_model: bool


@dataclass(frozen=True)
class Direct:
    """`say` holds hassil templates. Each {slot} becomes the tool's argument of that name.

    A slot takes any words, so `sure` is given them and says whether they leave no doubt.
    Where that takes more than the words, `suits` is given the Occasion and then the same.
    If it says no, `hint` is given that too, and may have a few lines for the model.
    A template that is only a slot takes the whole message.
    """

    tool: str
    say: Sequence[str]
    sure: Callable[..., bool] = lambda **_: True
    suits: Callable[..., bool] | None = None
    hint: Callable[..., str] | None = None

    @property
    def examples(self) -> list[str]:
        """The shortest first wording of each template, with its slots in capitals."""
        worded = (say for say in self.say if not _SLOT.fullmatch(say))
        shortest = (_without(_CHOICE, _without(_OPTIONAL, say, " "), r"\1") for say in worded)
        filled = (_SLOT.sub(lambda slot: slot[1].upper(), say) for say in shortest)
        return list(dict.fromkeys(" ".join(say.split()) for say in filled))


class DirectRequests:
    def __init__(self, requests: Sequence[Direct], tools: "Toolbox | None" = None) -> None:
        self._tools = tools
        self._wordings = [_Wording(request, say) for request in requests for say in request.say]

    def could_fit(self, text: str) -> bool:
        """Nearly every message is ruled out here, at no cost."""
        return any(_fitting(self._wordings, text))

    def match(
        self, text: str, earlier: Sequence[Entry] = (), *, has_model: bool = True
    ) -> tuple[str, dict[str, str]] | None:
        """The tool and its arguments. It may import and read files, so call it in a thread."""
        for request, arguments in _fitting(self._wordings, text):
            if not request.suits:
                return request.tool, arguments
            assert self._tools
            if request.suits(Occasion(text, earlier, self._tools, has_model), **arguments):
                return request.tool, arguments
        return None

    def hint(self, text: str, earlier: Sequence[Entry], may_use: Callable[[str], bool]) -> str:
        """For the model, when a message was nearly a request. Call this in a thread too."""
        for request, arguments in _fitting([w for w in self._wordings if w.request.hint], text):
            assert self._tools
            if request.hint and may_use(request.tool):
                return request.hint(Occasion(text, earlier, self._tools, True), **arguments)
        return ""


class _Wording:
    def __init__(self, request: Direct, template: str) -> None:
        self.request, self._template = request, template
        # Every message comes by here, and nearly all are ruled out without importing hassil.
        self.could_be = _needed_words(template).match

    def readings(self, text: str) -> Iterator[dict[str, str]]:
        """The arguments, for each way in which the text fits."""
        if whole := _SLOT.fullmatch(self._template):
            yield {whole[1]: text}
            return

        from hassil import recognize_all

        for found in recognize_all(text, self._intents):
            arguments, position = {}, 0
            for slot in found.entities_list:
                if not (typed := _as_typed(slot.text).search(text, position)):
                    break
                arguments[slot.name], position = typed[0].rstrip(",.!?"), typed.end()
            else:
                yield arguments

    @cached_property
    def _intents(self) -> "Intents":
        from hassil import Intents

        return Intents.from_dict(
            {
                "language": "en",
                "intents": {"it": {"data": [{"sentences": [self._template]}]}},
                "lists": {slot: {"wildcard": True} for slot in _SLOT.findall(self._template)},
            }
        )


def _fitting(wordings: Sequence[_Wording], text: str) -> Iterator[tuple[Direct, dict[str, str]]]:
    """Anything long, or of several lines, is for the model."""
    text = text.strip()
    if len(text) > LONGEST or "\n" in text:
        return
    lowered = text.lower()
    for wording in wordings:
        if wording.could_be(lowered):
            for arguments in wording.readings(text):
                if wording.request.sure(**arguments):
                    yield wording.request, arguments


def _needed_words(template: str) -> re.Pattern[str]:
    """Matches a text that holds, in any order, the words that a template cannot do without."""
    needed = _without(_OPTIONAL, _SLOT.sub(" ", template.lower()), " ")
    pieces = re.findall(r"[(|)]|\w+", needed)
    return re.compile("".join(piece if piece in "(|)" else f"(?=.*{piece})" for piece in pieces))


def _without(brackets: re.Pattern[str], template: str, instead: str) -> str:
    """They nest, so the innermost go first."""
    while brackets.search(template):
        template = brackets.sub(instead, template)
    return template


def _as_typed(captured: str) -> re.Pattern[str]:
    """hassil drops punctuation from what it captures, so find the same letters in the original."""
    letters = r"\W*".join(re.findall(r"\w", captured)) or re.escape(captured.strip())
    return re.compile(rf"(?<!\S)[^\w\s]*{letters}[^\w\s]*(?!\S)", re.IGNORECASE)
