"""The durable queue."""

import asyncio
from contextlib import asynccontextmanager

from hypothesis import given, settings
from hypothesis import strategies as st

from kith.clock import queue
from kith.store.database import Database


async def at_once():
    pass


@asynccontextmanager
async def working(path, run=None, now=0):
    db = Database(path / "a.db")
    await db.require(queue.SCHEMA)
    jobs = queue.Queue(db, now=lambda: now)
    task = asyncio.create_task(jobs.work(run) if run else at_once())
    try:
        yield jobs, db
    finally:
        task.cancel()
        await asyncio.wait([task])
        await db.close()


async def until(db, sql, *values):
    async with asyncio.timeout(10):
        while not (await db.rows(f"SELECT {sql} FROM work", *values))[0][0]:  # noqa: ASYNC110
            await asyncio.sleep(0.001)


@settings(max_examples=25)
@given(st.dictionaries(st.sampled_from("abcdef"), st.integers(0, 50)), st.sets(st.integers(0, 49)))
def test_work_runs_once_and_never_early_across_any_restarts(tmp_path_factory, delays, restarts):
    path, ran = tmp_path_factory.mktemp("queue"), []

    async def story():
        async with working(path) as (jobs, _):
            for subject, delay in delays.items():
                await jobs.add("job", subject, after_seconds=delay)
        for now in [*sorted(restarts), 50]:

            async def run(job, subject, now=now):
                ran.append((subject, now))

            async with working(path, run, now=now) as (_, db):
                await until(db, "total(due <= ?) = 0", now)

    asyncio.run(story())
    first_chance = {s: min(t for t in [*restarts, 50] if t >= due) for s, due in delays.items()}
    assert sorted(ran) == sorted(first_chance.items())


def test_work_that_was_interrupted_runs_again(tmp_path):
    async def story():
        for _ in range(2):
            began = asyncio.Event()

            async def run(job, subject, began=began):
                began.set()
                await asyncio.Future()

            async with working(tmp_path, run) as (jobs, db):
                if not _:
                    await jobs.add("job")
                await asyncio.wait_for(began.wait(), 10)
                waiting = await db.rows("SELECT job FROM work")
        return len(waiting)

    assert asyncio.run(story()) == 1


def test_failing_work_is_tried_later_and_then_kept_with_its_error(tmp_path):
    async def fail(job, subject):
        raise ValueError("no luck")

    async def story():
        rows, now = [], 0
        for tries in range(1, queue.TRIES + 1):
            async with working(tmp_path, fail, now=now) as (jobs, db):
                if tries == 1:
                    await jobs.add("job")
                await until(db, "tries = ?", tries)
                [(due, error)] = await db.rows("SELECT due, error FROM work")
            rows.append((due and due - now, error))
            now = due
        return rows

    assert asyncio.run(story()) == [(wait, "no luck") for wait in (30, 120, 480, 1920, None)]


def test_a_fault_of_the_disk_does_not_end_the_queue(tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "FIRST_RETRY_SECONDS", 0)

    async def story():
        async def run(job, subject):
            ran.append(job)
            await db.rows(f"PRAGMA query_only = {len(ran) == 1}")

        ran = []
        async with working(tmp_path, run) as (jobs, db):
            await jobs.add("job")
            await until(db, "count(*) = 0")
        return ran

    assert asyncio.run(story()) == ["job", "job"]
