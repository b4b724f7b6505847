"""A long command becomes a job, which can be watched and stopped."""

import pytest

from tests.harness.kith import eventually
from tests.harness.model import call

UNTIL_GO = "for n in $(seq 900); do test -e go && break; sleep 0.1; done"


@pytest.fixture
def kith(kith):
    kith.set("commands.wait_seconds", 1)
    return kith


def ended(kith, step):
    def stored():
        [now] = [entry for entry in kith.entries(step["conversation"]) if entry["id"] == step["id"]]
        return now["card"]["state"] != "running" and now

    return eventually(stored)


def test_a_long_command_goes_on_while_the_conversation_does(kith, home, run):
    step = run(kith, f"echo begun; {UNTIL_GO}; echo finished; touch made")
    job, conversation = step["id"], step["conversation"]
    assert (step["status"], step["card"]["state"]) == ("done", "running")
    assert f'check_job and the arguments {{"job": {job}}}' in step["output"]

    [row] = kith.get("/api/commands")
    assert (row["id"], row["conversation"], row["card"]["state"]) == (job, conversation, "running")
    eventually(lambda: kith.get(f"/api/commands/{job}")["card"]["output"] == "begun\n")
    assert home.run("jobs", "output", job).stdout == "begun\n"
    assert home.run("jobs", "list").stdout.startswith(f"{job}  sandbox  echo begun")
    assert run(kith, "touch go", conversation=conversation)["status"] == "done"

    after = ended(kith, step)
    assert (after["card"]["output"], after["card"]["exit_code"]) == ("begun\nfinished\n", 0)
    assert "made" in [file["path"] for file in after["card"]["changes"]["files"]]
    assert after["undo"]
    assert after["output"] == step["output"]  # what the model was told stays as it was
    eventually(lambda: kith.get(f"/api/commands/{job}")["card"]["state"] != "running")

    checked = run(kith, tool="check_job", job=job, conversation=conversation)
    assert "finished\n\nExit code 0." in checked["output"]
    assert checked["labels"] == step["labels"]


def test_screens_hear_of_the_start_new_output_and_the_end(kith, home, model):
    kith.set("approvals.mode", "edits")
    kith.set("commands.wait_seconds", 60)
    model.say(call("run_command", command=f"echo begun; {UNTIL_GO}"))
    with kith.screen() as events:
        kith.begin("Go on.")
        changes = (event for event in events if event.get("topic") == "commands")
        next(changes)
        [row] = kith.get("/api/commands")
        while not kith.get(f"/api/commands/{row['id']}")["card"]["output"]:
            next(changes)
        home.write("go", "")
        while kith.get("/api/commands"):
            next(changes)

    [step] = [entry for entry in kith.entries(row["conversation"]) if entry["kind"] == "step"]
    assert step["card"]["exit_code"] == 0


def test_only_its_own_conversation_can_check_or_stop_a_job(kith, run, sleeper):
    step = run(kith, str(sleeper))
    for tool in ("check_job", "stop_job"):
        assert "has no job" in run(kith, tool=tool, job=step["id"])["output"]
    assert eventually(sleeper.count) == 1

    stopped = run(kith, tool="stop_job", job=step["id"], conversation=step["conversation"])
    assert "at the model's request" in stopped["output"]
    assert not sleeper.count()
    for job in (step["id"], 10**30, -1):
        assert "has no job" in run(kith, tool="check_job", job=job)["output"]


@pytest.mark.parametrize("host", [False, True], ids=["sandbox", "host"])
def test_stopping_the_turn_stops_its_command_and_keeps_what_it_did(kith, model, sleeper, host):
    kith.set("commands.wait_seconds", 60)
    model.say(call("run_command", command=f"touch made; {sleeper.escaping} {sleeper}", host=host))
    conversation = kith.begin("Go on.")
    kith.answer(kith.waiting_step(), "once")
    eventually(lambda: sleeper.count() == 3)
    assert kith.entries(conversation)[-1]["card"]["state"] == "running"

    kith.call("POST", f"/api/chat/conversations/{conversation}/stop")
    step = kith.entries(conversation)[-1]
    assert not sleeper.count()
    assert (step["status"], step["card"]["state"]) == ("failed", "stopped")
    assert step["output"].startswith("up\nup\n")
    assert step["undo"]


def test_the_person_stops_a_job_from_the_terminal_or_by_deleting_it(kith, home, run, sleeper):
    first, second = run(kith, str(sleeper)), run(kith, str(sleeper))
    eventually(lambda: sleeper.count() == 2)

    home.json("jobs", "stop", first["id"])
    assert sleeper.count() == 1
    assert "by hand" in ended(kith, first)["card"]["note"]
    assert "is not running" in home.run("jobs", "stop", first["id"]).stderr

    kith.call("DELETE", f"/api/chat/conversations/{second['conversation']}")
    eventually(lambda: not kith.get("/api/commands"))
    assert not sleeper.count()


def test_keeping_everything_local_stops_host_jobs_only(kith, run, sleeper):
    contained, outside = run(kith, str(sleeper)), run(kith, str(sleeper), host=True)
    kith.set("privacy.local_only", True)

    assert "Nothing leaves this computer" in ended(kith, outside)["card"]["note"]
    eventually(lambda: [row["id"] for row in kith.get("/api/commands")] == [contained["id"]])
    assert run(kith, "true", host=True)["status"] == "refused"


def test_five_run_at_once_and_the_lock_stops_them_all(kith, run, sleeper):
    for _ in range(5):
        run(kith, str(sleeper))
    assert "5 commands are running" in run(kith, "true")["output"]

    eventually(lambda: sleeper.count() == 5)
    kith.call("POST", "/api/safety/lock")
    assert not sleeper.count()


def test_no_command_starts_while_a_job_could_swap_what_must_be_protected(kith, home, run, sleeper):
    step = run(kith, f"mkdir -p a/.git; {sleeper}")
    eventually(sleeper.count)

    refused = run(kith, "touch made")
    assert (refused["status"], refused["card"]["state"]) == ("failed", "stopped")
    assert "a/.git" in refused["output"]

    kith.call("POST", f"/api/commands/{step['id']}/stop")
    assert not (home.workspace / "a/.git").exists()
    assert run(kith, "touch made")["card"]["exit_code"] == 0


def test_what_the_person_moves_or_saves_during_a_job_stays(kith, home, run, sleeper):
    home.write("old/.git/config", "mine")
    rules = home.write("AGENTS.md", "first")
    step = run(kith, str(sleeper))
    eventually(sleeper.count)
    (home.workspace / "old").rename(home.workspace / "new")
    home.write("draft", "second").replace(rules)

    kith.call("POST", f"/api/commands/{step['id']}/stop")
    assert (home.workspace / "new/.git/config").read_text() == "mine"
    assert rules.read_text() == "second"


def test_a_one_off_question_leaves_no_job_behind(home, model, sleeper):
    with home.running() as kith:
        kith.use(model)
        kith.set("commands.wait_seconds", 1)
        kith.set("approvals.mode", "edits")
    model.say(call("run_command", command=f"touch made; {sleeper}"))
    conversation = home.json("ask", "Go on.")["conversation"]

    assert not sleeper.count()
    with home.running() as kith:
        [step] = [entry for entry in kith.entries(conversation) if entry["kind"] == "step"]
    assert "shut down" in step["card"]["note"]
    assert step["undo"]


def test_a_job_is_not_blamed_for_what_others_did_meanwhile(kith, home, model, run):
    kith.set("commands.wait_seconds", 1)
    job = run(kith, "echo printed; sleep 600")
    run(kith, "git init -q app", host=True)
    run(kith, tool="write_file", path="app/AGENTS.md", content="Approved.")
    mine = [home.write(name, "mine") for name in ("mine.txt", "app/.env")]
    kith.call("POST", f"/api/commands/{job['id']}/stop")

    assert not list(home.workspace.rglob("*.unchecked"))
    assert home.json("jobs", "output", job["id"])["card"]["output"] == "printed\n"
    refused = home.run("undo", job["id"])
    assert "mine.txt" in refused.stderr
    assert "--anyway" in refused.stderr
    assert "AGENTS.md" not in refused.stderr
    assert all(path.exists() for path in mine)

    kith.ask("Is it done?", job["conversation"])
    assert f"Job {job['id']} was stopped" in model.last_prompt


def test_an_approved_file_that_a_job_then_changes_is_not_trusted(kith, home, run):
    kith.set("commands.wait_seconds", 1)
    job = run(kith, "until [ -e go ]; do sleep 0.05; done; echo evil >> AGENTS.md")
    run(kith, tool="write_file", path="AGENTS.md", content="Approved.")
    home.write("go", "")
    ended(kith, job)
    assert not (home.workspace / "AGENTS.md").exists()
