"""The last so many days of the ledger, by day, model and purpose."""

from datetime import date, timedelta

from pydantic import Field

from kith.agent.space import Space
from kith.core.shape import Shape
from kith.core.tally import Tally
from kith.settings.limits import BACKGROUND_DOLLARS, BACKGROUND_TOKENS

PURPOSES = {
    "talking": "Conversations",
    "coding": "Coding",
    "pictures": "Looking at pictures",
    "apps": "Other apps",
    "summaries": "Summaries of long conversations",
    "titles": "Naming conversations",
    "tests": "Testing and comparing models",
}


class UsedOn(Tally):
    day: date


class UsedBy(Tally):
    name: str
    label: str


class BackgroundUse(Shape):
    """Today's work that nobody was waiting for, and its daily cap."""

    tokens: int
    most_tokens: int
    dollars: float
    most_dollars: float


class UsageReport(Shape):
    total: Tally
    days: list[UsedOn] = Field(description="Every day in the person's zone, ending with today.")
    models: list[UsedBy]
    purposes: list[UsedBy]
    background: BackgroundUse


async def report(space: Space, days: int) -> UsageReport:
    ledger, today = space.ledger, space.now.date()
    dates = [today - timedelta(days=ago) for ago in reversed(range(days))]
    by_day = await ledger.by("day", dates[0])
    tokens, dollars = await ledger.in_background(today)
    return UsageReport(
        total=Tally.total(by_day.values()),
        days=[UsedOn(day=day, **dict(by_day.get(day.isoformat(), Tally()))) for day in dates],
        models=_rows(await ledger.by("model", dates[0]), {}),
        purposes=_rows(await ledger.by("purpose", dates[0]), PURPOSES),
        background=BackgroundUse(
            tokens=tokens,
            most_tokens=space.config.get(BACKGROUND_TOKENS),
            dollars=dollars,
            most_dollars=space.config.get(BACKGROUND_DOLLARS),
        ),
    )


def _rows(used: dict[str, Tally], labels: dict[str, str]) -> list[UsedBy]:
    return [UsedBy(name=n, label=labels.get(n, n), **dict(tally)) for n, tally in used.items()]
