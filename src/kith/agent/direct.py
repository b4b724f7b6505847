"""Direct requests: whole sentences that become a tool call with no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

LONGEST = 500


@dataclass(frozen=True)
class Direct:
    """`say` holds hassil templates. Each {slot} becomes the tool's argument of that name."""

    tool: str
    say: Sequence[str]


class DirectRequests:
    def __init__(self, requests: Sequence[Direct]) -> None:
        from hassil import Intents

        self._requests = requests
        slots = {slot for r in requests for say in r.say for slot in re.findall(r"{(\w+)}", say)}
        self._intents = Intents.from_dict(
            {
                "language": "en",
                "intents": {
                    str(number): {"data": [{"sentences": list(request.say)}]}
                    for number, request in enumerate(requests)
                },
                "lists": {slot: {"wildcard": True} for slot in slots},
            }
        )

    def match(self, text: str) -> tuple[str, dict[str, str]] | None:
        """The tool and its arguments. Anything long, or of several lines, is for the model."""
        from hassil import recognize

        text = text.strip()
        if len(text) > LONGEST or "\n" in text or not (found := recognize(text, self._intents)):
            return None

        arguments, position = {}, 0
        for slot in found.entities_list:
            if not (typed := _as_typed(slot.text).search(text, position)):
                return None
            arguments[slot.name], position = typed[0].rstrip(",.!?"), typed.end()
        return self._requests[int(found.intent.name)].tool, arguments


def _as_typed(captured: str) -> re.Pattern[str]:
    """hassil drops punctuation from what it captures, so find the same letters in the original."""
    letters = r"\W*".join(re.findall(r"\w", captured)) or re.escape(captured.strip())
    return re.compile(rf"(?<!\S)[^\w\s]*{letters}[^\w\s]*(?!\S)", re.IGNORECASE)
