"""Every limit ends a command with a result that names it, and nothing is left running."""

import pytest

from kith.core.tokens import estimate
from tests.harness.kith import eventually
from tests.harness.model import call

ANYWHERE = pytest.mark.parametrize("host", [False, True], ids=["sandbox", "host"])


def ended_by(step):
    assert (step["status"], step["card"]["state"]) == ("done", "stopped"), step["output"]
    assert step["card"]["note"] in step["output"]
    return step["card"]["note"]


@ANYWHERE
def test_time_processes_and_output_are_limited(either, run, sleeper, host):
    many = f"for n in $(seq 400); do {sleeper} & done; wait"
    assert "256 processes" in ended_by(run(either, many, host=host))
    assert not sleeper.count()

    assert "20 MB of output" in ended_by(run(either, "yes | head -c 40M; sleep 5", host=host))

    either.set("commands.time_limit_seconds", 1)
    step = run(either, f"{sleeper.escaping} {sleeper}", host=host)
    assert "time limit of 1 s" in ended_by(step)
    assert step["card"]["output"] == "up\nup\n"
    assert not sleeper.count()


@ANYWHERE
def test_memory_is_counted_for_all_processes_together(either, home, run, host):
    either.set("commands.memory_mb", 200)
    home.write(
        "hog.py",
        """import os, sys, time
shared = b"x" * (int(sys.argv[1]) << 20)
os.fork(), os.fork()
own = b"x" * (int(sys.argv[2]) << 20)
time.sleep(int(sys.argv[3]))
""",
    )
    assert "memory limit of 200 MB" in ended_by(run(either, "python3 hog.py 0 95 20", host=host))
    assert run(either, "python3 hog.py 95 0 1", host=host)["card"]["exit_code"] == 0


def test_files_and_scratch_space_are_limited(either, run):
    assert "1,024 MB for one file" in ended_by(run(either, "truncate -s 1025M big"))

    for folder in ("/tmp", "/dev/shm"):
        assert "No space left" in run(either, f"fallocate -l 513M {folder}/big")["output"]
    uncounted = run(either, "python3 -c 'import os; os.memfd_create(\"x\")'")
    assert "not implemented" in uncounted["output"]


def test_throwaway_code_is_stopped_and_never_becomes_a_job(kith, run):
    kith.set("commands.wait_seconds", 1)
    kith.set("commands.time_limit_seconds", 2)
    step = run(kith, tool="run_code", language="python", code="import time; time.sleep(20)")

    assert "time limit" in ended_by(step)


@ANYWHERE
def test_nothing_outlives_a_command(either, run, sleeper, host):
    step = run(either, sleeper.escaping, host=host)

    assert (step["card"]["output"], step["card"]["exit_code"]) == ("up\nup\n", 0)
    assert not sleeper.count()


@ANYWHERE
def test_nothing_outlives_a_killed_server_and_the_card_says_so(home, model, run, sleeper, host):
    with home.process() as kith:
        kith.use(model)
        kith.set("commands.wait_seconds", 1)
        step = run(kith, f"{sleeper.escaping} {sleeper}", host=host)
        eventually(lambda: sleeper.count() == 3)
        kith.process.kill()
        eventually(lambda: not sleeper.count())

    with home.running() as kith:
        assert kith.get("/api/commands") == []
        [card] = [e["card"] for e in kith.entries(step["conversation"]) if e["kind"] == "step"]
        assert card["state"] == "stopped"
        assert "abruptly" in card["note"]


def test_the_model_gets_the_start_and_the_end_as_plain_text_without_secrets(kith, home, model, run):
    key = "sk-0123456789abcdefghijklmnop"
    model.listing["context_length"] = 8192
    kith.use(model, name="keyed", key=key)
    home.write("config.txt", key)
    step = run(
        kith, r"printf '\e[31mfirst\e[0m\n'; seq 200000; cat config.txt; printf '\n\xff last'"
    )

    assert step["output"].startswith("first\n1\n2\n")
    assert "200000\n[stored secret]\n\ufffd last" in step["output"]
    assert "left out" in step["output"]
    assert estimate(step["output"]) < 8192 * 2 // 3
    assert len(step["card"]["output"]) > len(step["output"])


@pytest.mark.parametrize(
    ("command", "why"),
    [(" ", "nothing to run"), ("echo \0", "NUL"), ("é" * 50_001, "100,000 bytes")],
    ids=["empty", "nul", "long"],
)
def test_what_cannot_run_fails_without_a_question(kith, model, command, why):
    model.say(call("run_command", command=command))
    told = kith.ask("Go on.")

    assert (told.statuses, told.asked) == (["failed"], [])
    assert why in told.steps[0]["output"]
