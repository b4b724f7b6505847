"""How long, and in how much room, the requests sent to models are kept."""

import math
from typing import Annotated, Literal

from pydantic import Field

from kith.settings.setting import Setting

EXPIRE = "runs.expire"  # the job

Keep = Literal["off", "month", "quarter", "year", "always"]
DAYS: dict[Keep, float] = {"off": 0, "month": 30, "quarter": 90, "year": 365, "always": math.inf}

# Lowering either deletes for good, so it needs the PIN as deleting does.
KEEP = Setting[Keep](
    key="runs.keep",
    type=Keep,
    default="quarter",
    title="Keep what was sent to the model",
    description="A shorter time deletes older requests for good. Conversations are not touched.",
    section="Run history",
    choices={
        "off": "Don't keep",
        "month": "30 days",
        "quarter": "90 days",
        "year": "A year",
        "always": "Until deleted",
    },
    job=EXPIRE,
    loosens=lambda before, after: DAYS[after] < DAYS[before],
)
MEGABYTES = Setting[int](
    key="runs.megabytes",
    type=Annotated[int, Field(ge=1, le=100_000)],
    default=200,
    title="Megabytes for run history",
    description="Past this, the oldest requests are deleted first.",
    section="Run history",
    job=EXPIRE,
    loosens=lambda before, after: after < before,
)
