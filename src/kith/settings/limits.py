"""How much one reply, and one day's background work, may use."""

from typing import Annotated

from pydantic import Field

from kith.settings.setting import Setting

Count = Annotated[int, Field(ge=0, le=1_000_000_000)]
Dollars = Annotated[float, Field(ge=0, le=100_000, allow_inf_nan=False)]


def _raised(before: float, after: float) -> bool:
    return bool(before) and not 0 < after <= before


STEPS = Setting[int](
    key="budget.steps",
    type=Annotated[int, Field(ge=1, le=1000)],
    default=25,
    title="Steps in one reply",
    description="After this many tool calls, Kith sums up and offers to continue with more.",
    section="Budgets",
)
TOKENS = Setting[int](
    key="budget.tokens",
    type=Count,
    default=0,
    title="Tokens in one reply",
    description="All that is sent to the model and written by it, over every step. 0 is no limit.",
    section="Budgets",
)
DOLLARS = Setting[float](
    key="budget.dollars",
    type=Dollars,
    default=2.0,
    title="US dollars for one reply",
    description="Counted for models whose price is known. 0 is no limit.",
    section="Budgets",
    loosens=_raised,
)
SECONDS = Setting[int](
    key="budget.seconds",
    type=Count,
    default=1800,
    title="Seconds for one reply",
    description="Waiting for your answer does not count. 0 is no limit.",
    section="Budgets",
)
BACKGROUND_TOKENS = Setting[int](
    key="background.tokens",
    type=Count,
    default=200_000,
    title="Tokens a day for background work",
    description="Titles and summaries past this wait for the next day. 0 turns them off.",
    section="Budgets",
)
BACKGROUND_DOLLARS = Setting[float](
    key="background.dollars",
    type=Dollars,
    default=0.5,
    title="US dollars a day for background work",
    description="With 0, only models that cost nothing do background work.",
    section="Budgets",
    loosens=lambda before, after: after > before,
)
BACKGROUND_WAIT = Setting[int](
    key="background.wait",
    type=Annotated[int, Field(ge=0, le=3600)],
    default=60,
    title="Seconds of quiet before background work",
    description="A model writes titles and summaries only once you have paused for this long.",
    section="Waiting",
)

SETTINGS = (STEPS, TOKENS, DOLLARS, SECONDS, BACKGROUND_TOKENS, BACKGROUND_DOLLARS, BACKGROUND_WAIT)
