"""What a feature's jobs and health checks are given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from kith.agent.feature import Features
from kith.agent.space import Space
from kith.models.routing import Models
from kith.settings.config import Config


@dataclass(frozen=True)
class Job:
    """For `async def name(job: Job) -> None`. `subject` is what it was queued with."""

    space: Space
    models: Models
    subject: str
    quiet: Callable[[], Awaitable[None]]  # returns when no turn is running; heavy work waits on it
    when_idle: Callable[[Callable[[], Awaitable[None]]], Awaitable[None]]  # see `pauses`


@dataclass(frozen=True)
class Checkup:
    """For `async def name(checkup: Checkup) -> str`, which must change nothing.

    It says what it found, or raises a KithError whose last sentence is the fix.
    """

    config: Config
    models: Models
    features: Features
    serving: bool  # whether a server holds this home
