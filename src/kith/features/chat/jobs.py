"""Tidying up after conversations that are deleted or have expired."""

from kith.agent.parts import Job
from kith.core.entries import now
from kith.store.conversations import UNLISTED_LIFE


async def erase_deleted(job: Job) -> None:
    """Rewriting the index takes a moment in a large home, so it waits for a quiet one."""
    await job.quiet()
    await job.space.index.erase_deleted()


async def expire_unlisted(job: Job) -> None:
    """Nobody can find a one-off API call in order to delete it, so it goes by itself."""
    await job.quiet()
    oldest = await job.space.record.conversations.delete_unlisted(now() - UNLISTED_LIFE)
    await job.space.queue.add("chat.erase_deleted")
    if oldest:
        left = (oldest + UNLISTED_LIFE - now()).total_seconds()
        await job.space.queue.add("chat.expire_unlisted", after_seconds=max(left, 3600))


JOBS = [erase_deleted, expire_unlisted]
