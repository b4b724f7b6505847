"""The prefix of every prompt, and the context that rides with the newest message.

The prefix is the same bytes in every turn and conversation, so that an engine computes it once.
Whatever changes, such as the time, goes in a message's context and is replayed from there.
"""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files

from kith.agent.toolbox import Toolbox
from kith.agent.turn import Turn
from kith.core.audience import OWNER, Audience
from kith.core.cards import Command
from kith.core.entries import Message, Step
from kith.core.prompt import Prompt, Speech
from kith.models.engine import Prefix
from kith.settings.config import Config
from kith.settings.general import NAME

GROUP_NOTE = "For use_tool: "
STEERS = "Sent while you were still replying. Carry on with that reply, changed as this says."


@cache
def _text(name: str) -> str:
    return (files("kith.agent") / "prompts" / f"{name}.md").read_text("utf-8").strip()


def prefix_for(config: Config, tools: Toolbox, audience: Audience, can_call: bool) -> Prompt:
    usable = tools.usable_by(audience, config)
    has_groups = audience.tools is None or bool(audience.tools - tools.core.keys())
    specs = tools.specs(usable, with_groups=has_groups) if can_call else ()

    rules = [_text("rules"), _text("with_tools" if specs else "without_tools")]
    if audience.knows and (name := config.get(NAME)):
        rules.append(f"The person's name is {name}.")
    return Prompt("\n".join(rules), specs)


def owners_prefix(config: Config, tools: Toolbox) -> Prefix:
    return partial(prefix_for, config, tools, OWNER)


def opening_for(turn: Turn, can_call: bool) -> Prompt:
    """The prefix, and a project's instructions. Those follow it, so that it stays the same."""
    prefix = prefix_for(turn.space.config, turn.tools, turn.audience, can_call)
    if not (instructions := turn.thread.brief.instructions):
        return prefix
    standing = Speech("user", f"[My standing instructions for this project:]\n{instructions}")
    return replace(prefix, history=(standing,))


def context_for(turn: Turn) -> str:
    """The time, and what the prompt does not hold yet: news of old steps, and tool groups."""
    now = turn.now
    told = "\n".join(entry.context for entry in turn.entries if isinstance(entry, Message))
    groups = turn.tools.matching(turn.message.text, turn.may_use)
    lines = [f"Now: {now:%A} {now.day} {now:%B %Y, %H:%M %Z}"]
    lines += [STEERS] if turn.message.steers else []
    lines += [line for line in _news(turn, told) if line not in told]
    return "\n".join(lines + [GROUP_NOTE + line for line in groups if line not in told])


async def add_hint(turn: Turn) -> None:
    """It goes before the tool groups, since a model without tools is sent nothing from there on."""

    def may_use(name: str) -> bool:
        tool = turn.tools.find(name)
        return bool(tool and turn.may_use(tool))

    message = turn.message
    hint = await asyncio.to_thread(turn.tools.direct.hint, message.text, turn.entries, may_use)
    if hint not in message.context:
        before, note, groups = message.context.partition(f"\n{GROUP_NOTE}")
        message.context = f"{before}\n{hint}{note}{groups}"
        await turn.save(message)


def describe_groups_again(turn: Turn, upto: int) -> None:
    """The message that described a group which this one needs may have been folded away."""
    kept = (e.context for e in turn.entries if isinstance(e, Message) and e.id >= upto)
    told, groups = "\n".join(kept), turn.tools.matching(turn.message.text, turn.may_use)
    turn.message.context += "".join(f"\n{GROUP_NOTE}{line}" for line in groups if line not in told)


def _news(turn: Turn, told: str) -> Iterator[str]:
    for step in turn.entries:
        if type(step) is not Step:
            continue
        if isinstance(card := step.card, Command) and card.background and card.state != "running":
            how = "was stopped" if card.exit_code is None else f"ended with code {card.exit_code}"
            yield f"Job {step.id} {how}. check_job gives its output."
        if step.undo:
            undid = f"The person undid step {step.id}, a call of {step.tool}."
            if step.undone or undid in told:
                yield undid if step.undone else f"The person redid step {step.id}."
