"""What some model calls used together, and how that is said."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field, model_validator

from kith.core.entries import Usage
from kith.core.shape import Shape


class Tally(Shape):
    calls: int = 0
    input: int = 0
    output: int = 0
    cached: int = 0
    cost: float | None = Field(
        default=0, description="In US dollars, for the calls with a price. Null if it is unknown."
    )
    unpriced: int = Field(default=0, description="How many of the calls had no known price.")

    @model_validator(mode="after")
    def _unknown_is_not_free(self) -> Self:
        if self.unpriced and not self.cost:
            self.cost = None
        return self

    @staticmethod
    def of(used: Usage) -> "Tally":
        counts = used.model_dump(include={"input", "output", "cached", "cost"})
        return Tally(calls=1, unpriced=int(used.cost is None), **counts)

    @staticmethod
    def total(parts: Iterable["Tally"]) -> "Tally":
        parts = list(parts)
        sums = {name: sum(getattr(p, name) or 0 for p in parts) for name in Tally.model_fields}
        return Tally.model_validate(sums)

    @property
    def tokens_in_words(self) -> str:
        return f"{self.input + self.output:,} tokens"

    @property
    def cost_in_words(self) -> str:
        if self.cost is None:
            return "price unknown"
        if not self.cost:
            return "free"
        return f"at least {dollars(self.cost)}" if self.unpriced else dollars(self.cost)

    @property
    def in_words(self) -> str:
        return f"{self.tokens_in_words}, {self.cost_in_words}" if self.calls else "nothing used"


def dollars(amount: float) -> str:
    """One reply often costs less than a cent, which must not read as nothing."""
    return f"${max(amount, 0.0001):.4f}" if 0 < amount < 0.01 else f"${amount:,.2f}"
