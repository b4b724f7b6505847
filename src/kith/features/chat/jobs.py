"""Tidying up after a conversation is deleted."""

from kith.agent.parts import Job


async def erase_deleted(job: Job) -> None:
    """Rewriting the index takes a moment in a large home, so it waits for a quiet one."""
    await job.space.index.erase_deleted()


JOBS = [erase_deleted]
