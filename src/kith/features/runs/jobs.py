"""Deleting requests once they are past their time."""

from kith.agent.keeping import Keeper
from kith.agent.parts import Job
from kith.settings.runs import EXPIRE


async def expire(job: Job) -> None:
    """It comes back only if something is left that will expire."""
    await job.quiet()
    keeper = job.space.kept(Keeper)
    await keeper.settled()
    job.space.screens.changed("runs")
    if due := await keeper.next_expiry():
        await job.space.queue.add(EXPIRE, after_seconds=due)


JOBS = [expire]
