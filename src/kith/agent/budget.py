"""A reply's budget: what it has used, and how it winds down."""

from collections.abc import Sequence
from dataclasses import dataclass

from kith.agent.turn import Turn
from kith.core.entries import Entry, Notice, Reply, Step, Usage, is_open
from kith.core.tokens import estimate
from kith.models.prices import Price
from kith.settings import limits

FRAME = 40  # the tokens around a result, or of the order to wind down
SUMMING_UP = 150  # tokens
OVER = "This reply's budget was used up, so this did not run."
WIND_DOWN = "The budget is used up. Call no tool now. Say briefly what is done and what is left."


@dataclass(frozen=True)
class Spent:
    steps: int
    tokens: int
    dollars: float
    seconds: float

    @staticmethod
    def on(turn: Sequence[Entry]) -> "Spent":
        """What was taken over from another version of the turn was paid for there."""
        own = [entry for entry in turn if isinstance(entry, Reply | Step) and not entry.copy_of]
        used = [entry.usage for entry in own if isinstance(entry, Reply) and entry.usage]
        return Spent(
            sum(isinstance(e, Step) and e.origin == "model" and not is_open(e) for e in own),
            sum(usage.input + usage.output for usage in used),
            sum(usage.cost or 0 for usage in used),
            sum(entry.seconds or 0 for entry in own),
        )


def reached(turn: Turn) -> str | None:
    """The limit that has been reached, in words."""
    spent, get = Spent.on(turn.own), turn.space.config.get
    if spent.steps >= (steps := get(limits.STEPS)):
        return _counted(steps, "step")
    if 0 < (seconds := get(limits.SECONDS)) <= spent.seconds:
        return _counted(seconds, "second")
    return None


def passed_by(turn: Turn, calls: int, price: Price | None) -> str | None:
    """The limit that so many more model calls would pass. A turn's first call is always made."""
    if not (coming := _next_call(turn, price)):
        return None
    spent, get = Spent.on(turn.own), turn.space.config.get
    if 0 < (tokens := get(limits.TOKENS)) < spent.tokens + calls * (coming.input + coming.output):
        return _counted(tokens, "token")
    if 0 < (dollars := get(limits.DOLLARS)) < spent.dollars + calls * (coming.cost or 0):
        return f"${dollars:,.2f}" if dollars >= 0.01 else f"${dollars:f}".rstrip("0")
    return None


def _next_call(turn: Turn, price: Price | None) -> Usage | None:
    """It is sent all of the last call, and the results of the steps since."""
    replies = (e for e in reversed(turn.own) if isinstance(e, Reply) and not e.copy_of)
    if not (last := next(replies, None)) or not (used := last.usage):
        return None
    results = sum(FRAME + estimate(step.output) for step in turn.steps if step.reply == last.id)
    coming = Usage(
        input=used.input + used.output + results + FRAME,
        output=SUMMING_UP,
        cached=used.input if used.cached or used.stored else 0,
    )
    scaled = (used.cost or 0) * coming.input / max(used.input, 1)
    return coming.model_copy(update={"cost": price.of(coming) if price else scaled})


def _counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def notice_of(turn: Turn, limit: str) -> Notice:
    text = f"This reply reached its budget of {limit}. Say “continue” to give it as much again."
    return Notice(**turn.place(), text=text, topic="budget", told=WIND_DOWN)


def is_winding_down(turn: Turn) -> bool:
    return any(isinstance(entry, Notice) and entry.topic == "budget" for entry in turn.own)


def account_of(turn: Turn) -> str:
    """What the record says was done, for when the model does not say."""
    steps = [step for step in turn.steps if step.origin == "model"]
    done = dict.fromkeys(f"- {step.title}" for step in steps if step.status == "done")
    left = dict.fromkeys(f"- {step.title}" for step in steps if step.output == OVER)
    parts = ["I stopped at this reply's budget."]
    parts += ["Done so far:", "\n".join(done)] if done else []
    parts += ["Not done:", "\n".join(left)] if left else []
    return "\n\n".join(parts)
