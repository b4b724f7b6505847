"""Writing summaries, and tidying up after conversations that are deleted or have expired."""

from contextlib import suppress

from kith.agent.errand import CapReached, Errand, seconds_to_tomorrow
from kith.agent.parts import Job
from kith.core.entries import now
from kith.core.errors import NotFound
from kith.features.chat.summaries import NoSummary, write_up
from kith.models.errors import NoModel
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


async def write_summary(job: Job) -> None:
    record = job.space.record

    async def work() -> None:
        thread = await record.conversations.thread(job.subject)
        errand = Errand(job.space, job.models, "summaries", thread)
        try:
            if summary := await record.newest_summary(thread.id):
                async for _ in write_up(errand, summary):
                    pass
        except CapReached:
            wait = seconds_to_tomorrow(job.space)
            await job.space.queue.add("chat.write_summary", thread.id, after_seconds=wait)

    with suppress(NotFound, NoModel, NoSummary):  # it was deleted, or the excerpts must do
        await job.when_idle(work)


JOBS = [write_summary, erase_deleted, expire_unlisted]
