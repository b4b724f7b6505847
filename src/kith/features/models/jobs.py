"""Carrying on with a download that a restart interrupted."""

import asyncio

from kith.agent.parts import Job
from kith.models.weights import Choice


async def finish_fetch(job: Job) -> None:
    """A failure is shown with the models, where the person decides whether to try again."""
    fetcher = job.models.fetcher
    fetch = fetcher.latest or fetcher.start(await asyncio.to_thread(Choice.parse, job.subject))
    await asyncio.wait([fetch.task])


JOBS = [finish_fetch]
