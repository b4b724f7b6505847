"""Separating reasoning that arrives inside a reply's text, in tags that may break anywhere."""

from collections.abc import Iterator
from typing import Literal

from kith.core.prompt import Words

_TAGS = {"<think>": "</think>", "<thinking>": "</thinking>", "[THINK]": "[/THINK]"}


class ReasoningSplitter:
    """Only a tag that opens the reply counts. Later on, it is something being talked about."""

    def __init__(self) -> None:
        self._state: Literal["start", "reasoning", "after", "text"] = "start"
        self._held = ""
        self._closing = ""

    def feed(self, piece: str) -> Iterator[Words]:
        text, self._held = self._held + piece, ""

        if self._state == "start":
            text = text.lstrip()
            if opening := next((tag for tag in _TAGS if text.startswith(tag)), None):
                self._state, self._closing = "reasoning", _TAGS[opening]
                text = text.removeprefix(opening)
            elif any(tag.startswith(text) for tag in _TAGS):
                self._held = text
                return
            else:
                self._state = "text"

        if self._state == "reasoning":
            thought, closed, text = text.partition(self._closing)
            if closed:
                self._state = "after"
            elif (cut := thought.rfind(self._closing[0])) >= 0 and self._closing.startswith(
                thought[cut:]
            ):
                thought, self._held = thought[:cut], thought[cut:]
            if thought:
                yield Words("reasoning", thought)

        if self._state == "after" and (text := text.lstrip()):
            self._state = "text"
        if text:
            yield Words("text", text)

    def finish(self) -> Iterator[Words]:
        if self._held:
            yield Words("text" if self._state == "start" else "reasoning", self._held)
