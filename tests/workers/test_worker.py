"""A child process that is asked many times."""

import asyncio
import os
import subprocess
import sys

import psutil
import pytest

from kith.core.errors import Unavailable
from kith.workers.worker import Worker
from tests.harness.kith import eventually

CHILD = """
import os, pathlib
from kith.core.errors import KithError
from kith.workers.child import serve

def answer(question, data):
    print("noise")
    if question == "refuse":
        raise KithError("No.")
    if question == "die":
        os._exit(3)
    if question == "spin":
        pathlib.Path(data.decode()).touch()
        while True:
            pass
    return os.getpid(), question, data.decode()

serve(lambda order: True, answer)
"""


@pytest.fixture
def worker(tmp_path, monkeypatch):
    (tmp_path / "echo.py").write_text(CHILD)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return Worker("The echo", "echo", {}, tmp_path / "log", idle_seconds=60)


def run(worker, story):
    async def told():
        try:
            await story()
        finally:
            await worker.stop()

    asyncio.run(told())


async def until(probe):
    await asyncio.to_thread(eventually, probe)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_one_child_gives_each_question_its_own_answer_until_it_is_idle(worker):
    async def story():
        worker.wake()
        texts = [f"line {number}\n" * 100_000 for number in range(4)]
        answers = await asyncio.gather(
            *(worker.ask(n, t.encode(), 60) for n, t in enumerate(texts))
        )
        pid = answers[0][0]
        assert answers == [[pid, number, text] for number, text in enumerate(texts)]
        with pytest.raises(Unavailable, match=r"No\."):
            await worker.ask("refuse", b"", 60)
        assert (await worker.ask("again", b"", 60))[0] == pid

        worker.retire()
        await until(lambda: is_gone(pid))

    run(worker, story)


def test_it_comes_back_after_a_crash_a_time_out_and_a_stop(worker, tmp_path):
    async def story():
        with pytest.raises(Unavailable, match=r"ended while working \(exit code 3\)"):
            await worker.ask("die", b"", 60)

        pid, *_ = await worker.ask("", b"", 60)
        with pytest.raises(TimeoutError):
            await worker.ask("spin", bytes(tmp_path / "first"), 0.05)
        await until(lambda: is_gone(pid))

        pid, *_ = await worker.ask("", b"", 60)
        asking = asyncio.create_task(worker.ask("spin", bytes(tmp_path / "second"), 60))
        await until((tmp_path / "second").exists)
        asking.cancel()
        await until(lambda: is_gone(pid))
        assert (await worker.ask("back", b"", 60))[1] == "back"

    run(worker, story)


def test_stopping_it_while_it_wakes_leaves_no_child(worker):
    async def story():
        before = psutil.Process().children()
        for turns in range(8):
            worker.wake()
            for _ in range(turns):
                await asyncio.sleep(0)
            await worker.stop()
            assert not worker.users
        await until(lambda: set(psutil.Process().children()) <= set(before))

    run(worker, story)


def test_a_busy_child_dies_with_a_killed_server(worker, tmp_path):
    script = """if True:
        import asyncio, pathlib, sys
        from kith.workers.worker import Worker
        worker = Worker("", "echo", {}, pathlib.Path(sys.argv[1] + ".log"), 60)
        asyncio.run(worker.ask("spin", sys.argv[1].encode(), 60))"""
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "busy"]) as server:
        eventually((tmp_path / "busy").exists)
        [child] = psutil.Process(server.pid).children()
        server.kill()
    eventually(lambda: is_gone(child.pid))
