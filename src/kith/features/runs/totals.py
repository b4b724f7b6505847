"""What a run used in all, beside its budget."""

from collections.abc import Sequence

from pydantic import Field

from kith.agent.budget import Spent
from kith.core.entries import Entry, Reply
from kith.core.shape import Shape
from kith.core.tally import Tally
from kith.settings import limits
from kith.settings.config import Config


class Allowance(Shape):
    used: float
    limit: float = Field(description="The budget as it is set now. 0 is no limit.")


class Totals(Shape):
    """What was taken over from another version is not counted."""

    steps: Allowance
    tokens: Allowance
    dollars: Allowance
    seconds: Allowance
    models: list[str]
    tally: Tally
    estimated: bool = Field(description="Whether Kith had to guess any of the tokens.")

    @staticmethod
    def of(turn: Sequence[Entry], config: Config) -> "Totals":
        spent, get = Spent.on(turn), config.get
        calls = [e for e in turn if isinstance(e, Reply) and e.model and not e.copy_of]
        used = [call.usage for call in calls if call.usage]
        return Totals(
            steps=Allowance(used=spent.steps, limit=get(limits.STEPS)),
            tokens=Allowance(used=spent.tokens, limit=get(limits.TOKENS)),
            dollars=Allowance(used=spent.dollars, limit=get(limits.DOLLARS)),
            seconds=Allowance(used=spent.seconds, limit=get(limits.SECONDS)),
            models=list(dict.fromkeys(call.model for call in calls if call.model)),
            tally=Tally.total(map(Tally.of, used)),
            estimated=any(usage.estimated for usage in used),
        )

    def in_words(self) -> str:
        if not self.tally.calls:
            return "No model answered."
        facts = [
            f"{_counted(self.tally.calls, 'call')} to {' and '.join(self.models)}",
            _counted(self.steps.used, "step"),
            ("about " if self.estimated else "") + self.tally.in_words,
            f"{self.seconds.used:.1f} s",
        ]
        return ", ".join(facts) + "."


def _counted(number: float, thing: str) -> str:
    return f"{number:,.0f} {thing}{'' if number == 1 else 's'}"
