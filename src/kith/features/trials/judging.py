"""Whether a model's first move was right. Calls are read as in a turn, and never run."""

import re

from kith.agent.toolbox import Toolbox, unpack
from kith.core.audience import Effect
from kith.core.entries import Call
from kith.core.errors import KithError
from kith.features.trials.asking import Answer
from kith.features.trials.cases import Case


def miss_in(answer: Answer, case: Case, tools: Toolbox) -> str | None:
    """What was wrong, in plain words, if anything was."""
    if not answer.calls:
        if not answer.text:
            return (
                "It reached the length limit before it answered."
                if answer.is_cut
                else "It gave an empty reply."
            )
        if not case.moves:
            return None
        return f"It answered without {_wanted(case, tools)}: “{_short(answer.text)}”"

    faults = [_fault(call, case, tools) for call in answer.calls]
    if all(faults):
        return faults[0]
    # Looking something up on the side is harmless. Changing something is not.
    beside = (f for call, f in zip(answer.calls, faults, strict=True) if _may_change(call, tools))
    return next(filter(None, beside), None)


def _fault(call: Call, case: Case, tools: Toolbox) -> str | None:
    name, given = unpack(call)
    if given is None:
        return f"Its call could not be read: {_short(call.arguments)}"
    if not (tool := tools.find(name)):
        return f"It called a tool that does not exist: {_short(name)}"
    if not case.moves:
        return f"It used “{tool.label}”, where no tool was needed."
    if not (moves := [move for move in case.moves if move.tool == name]):
        return f"It used “{tool.label}” instead of {_wanted(case, tools)}."
    try:
        arguments = tool.parse(given)
    except KithError as error:
        return str(error)

    for argument, pattern in moves[0].holds.items():
        value = str(arguments[argument])
        if not re.search(pattern, value[:2000], re.IGNORECASE | re.DOTALL):
            return f"It used “{tool.label}” with the wrong {argument}: “{_short(value)}”"
    return None


def _may_change(call: Call, tools: Toolbox) -> bool:
    tool = tools.find(unpack(call)[0])
    return bool(tool and (not isinstance(tool.effect, Effect) or tool.effect.changes))


def _wanted(case: Case, tools: Toolbox) -> str:
    tool = tools.find(case.moves[0].tool)
    return f"“{tool.label}”" if tool else "a tool"


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 120 else f"{line[:120]}…"
