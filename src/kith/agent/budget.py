"""A reply's budget: what it has used, and how it winds down."""

from dataclasses import dataclass

from kith.agent.turn import Turn
from kith.core.entries import Notice, Reply, Step, Usage, is_open
from kith.settings import limits

OVER = "This reply's budget was used up, so this did not run."
WIND_DOWN = "The budget is used up. Call no tool now. Say briefly what is done and what is left."


@dataclass(frozen=True)
class Spent:
    steps: int
    tokens: int
    dollars: float
    seconds: float
    last_call: Usage

    @staticmethod
    def by(turn: Turn) -> "Spent":
        """What was taken over from another version of the turn was paid for there."""
        own = [e for e in turn.own if isinstance(e, Reply | Step) and not e.copy_of]
        used = [entry.usage for entry in own if isinstance(entry, Reply) and entry.usage]
        return Spent(
            sum(isinstance(e, Step) and e.origin == "model" and not is_open(e) for e in own),
            sum(usage.input + usage.output for usage in used),
            sum(usage.cost or 0 for usage in used),
            sum(entry.seconds or 0 for entry in own),
            used[-1] if used else Usage(),
        )


def reached(turn: Turn, calls_to_come: int = 0) -> str | None:
    """The limit that is reached, in words, if so many calls like the last must still fit in."""
    spent, get = Spent.by(turn), turn.space.config.get
    last = spent.last_call
    tokens = spent.tokens + calls_to_come * (last.input + last.output)
    dollars = spent.dollars + calls_to_come * (last.cost or 0)
    for used, limit, words in (
        (spent.steps, get(limits.STEPS), "{:,} steps"),
        (tokens, get(limits.TOKENS), "{:,} tokens"),
        (dollars, get(limits.DOLLARS), "${:,.2f}"),
        (spent.seconds, get(limits.SECONDS), "{:,} seconds"),
    ):
        if limit and used >= limit:
            return words.format(limit).removesuffix("s" if limit == 1 else "")
    return None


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
