"""Commands outside the sandbox: on request, where there is none, and through sudo."""

import json
import shutil

import pytest

from kith.sandbox import undo_store
from tests.harness.kith import eventually
from tests.harness.model import call

PASSWORD = "correct horse staple"


def sandbox_check(home):
    rows = json.loads(home.run("doctor", "--json").stdout)
    return next(row for row in rows if row["check"] == "Sandbox")


@pytest.fixture
def bare_path(tmp_path, monkeypatch):
    """The only folder on PATH, which is empty, and the real bubblewrap."""
    real = shutil.which("bwrap")
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    return folder, real


def test_a_host_command_always_asks_and_gets_none_of_the_servers_secrets(
    kith, home, run, monkeypatch
):
    for name in ("OPENAI_API_KEY", "ODDLY_NAMED", "SECRET_DIR"):
        monkeypatch.setenv(name, "canary")
    monkeypatch.setenv("https_proxy", "http://sam:canary@proxy.example")
    (home.user / "diary.txt").write_text("dear diary")
    kith.set("approvals.mode", "auto")
    step = run(kith, 'cat ~/diary.txt - | tee copy; env; echo "[$(cat)]"', host=True)

    assert (step["approval"]["decision"]["effect"], step["card"]["where"]) == ("reach", "host")
    assert step["output"].startswith("dear diary")
    assert "no-docker:" in step["output"]  # the person's PATH
    assert "canary" not in step["output"]
    assert step["labels"] == {"sources": ["a command outside the sandbox"], "private": True}
    assert step["undo"]


def test_with_no_undo_point_only_a_host_command_runs(kith, home, run, monkeypatch):
    monkeypatch.setattr(undo_store, "MOST_BYTES", 10)
    monkeypatch.setattr("kith.sandbox.undo_snapshot.MOST_SPARED", 0)
    home.write("notes.txt", "more than ten bytes")

    assert run(kith, "rm notes.txt")["status"] == "failed"
    step = run(kith, "rm notes.txt", host=True)
    assert step["card"]["exit_code"] == 0
    assert "cannot be undone" in step["output"]


def test_with_no_sandbox_a_command_asks_and_code_does_not_run(bare_path, kith, home, model, run):
    kith.set("approvals.mode", "auto")
    model.say(
        call("run_command", command="echo > made"), call("run_code", language="shell", code="x")
    )
    told = kith.ask("Go on.")

    [asked] = told.asked
    assert asked["card"]["where"] == "no_sandbox"
    assert told.statuses == ["denied", "failed"]
    assert "Install bubblewrap" in told.steps[1]["output"]
    assert not (home.workspace / "made").exists()
    check = sandbox_check(home)
    assert (check["ok"], check["fix"][:18]) == (False, "Install bubblewrap")

    folder, real = bare_path
    (folder / "bwrap").symlink_to(real)
    assert run(kith, "true")["card"]["where"] == "sandbox"
    assert "bubblewrap" in sandbox_check(home)["detail"]

    (folder / "bwrap").unlink()
    assert run(kith, "echo > made")["card"]["exit_code"] != 0
    assert not (home.workspace / "made").exists()


def test_a_sandbox_that_is_installed_but_forbidden_counts_as_none(bare_path, kith, home, run):
    broken = bare_path[0] / "bwrap"
    broken.write_text(
        '#!/bin/sh\n[ "$1" = --help ] && exit\n'
        "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1\n"
    )
    broken.chmod(0o755)

    step = run(kith, "echo ran")
    assert (step["card"]["where"], step["card"]["output"]) == ("no_sandbox", "ran\n")
    assert "setting up uid map" in sandbox_check(home)["detail"]


@pytest.fixture
def admin(model):
    """Has the model ask for sudo, types a password, and gives the step once it is over."""

    def admin(kith, command, password):
        kith.set("commands.sudo", True)
        model.say(call("run_as_admin", command=command, reason="It needs root."))
        conversation = kith.begin("Go on.")
        approval = kith.waiting_step()["approval"]
        assert (approval["secret"], approval["answers"]) == (
            "Your password for sudo",
            ["once", "no"],
        )
        body = {"answer": "once", "secret": password}
        kith.call("POST", f"/api/chat/approvals/{approval['id']}", body)
        eventually(lambda: kith.entries(conversation)[-1]["kind"] == "reply")
        return next(entry for entry in kith.entries(conversation) if entry["kind"] == "step")

    return admin


def test_while_sudo_is_off_the_system_refuses_it(as_ordinary, run):
    with as_ordinary("NOPASSWD: ALL") as kith:
        assert run(kith, "id -u", tool="run_as_admin", reason="")["status"] == "refused"
        step = run(kith, 'a=su; "${a}do" id -u', host=True)

    assert step["card"]["exit_code"] == 1
    assert "no new privileges" in step["card"]["output"]


@pytest.mark.parametrize("rule", ["ALL", "NOPASSWD: ALL"])
def test_the_password_reaches_sudo_and_nothing_else(as_ordinary, admin, home, model, rule):
    look = """id -u; cat; p=$$; for n in 1 2 3 4; do cat /proc/$p/{cmdline,environ} | tr '\\0' ' '
        p=$(awk '/^PPid/ {print $2}' /proc/$p/status); done | grep -a -c 'correct [h]orse'"""
    with as_ordinary(rule) as kith:
        step = admin(kith, look, PASSWORD)
        assert (step["card"]["where"], step["card"]["output"]) == ("sudo", "0\n0\n")

        if rule == "ALL":  # no ticket is left, so a wrong password does not get through
            for wrong in ("wrong", "", f"{PASSWORD}\n"):
                step = admin(kith, "touch made", wrong)
                assert (step["status"], step["card"]["state"]) == ("failed", "stopped")
                assert "password" in step["output"]
        assert not home.files_holding(PASSWORD)

    assert not (home.workspace / "made").exists()
    assert PASSWORD not in str(model.requests)


def test_an_account_that_may_not_use_sudo_is_told_so(as_ordinary, admin):
    with as_ordinary("/bin/false") as kith:
        step = admin(kith, "id -u", PASSWORD)

    assert step["status"] == "failed"
    assert "not allowed" in step["output"]


def test_a_command_that_runs_as_root_is_ended_by_stop_and_with_kith(as_ordinary, admin, sleeper):
    with as_ordinary() as kith:
        kith.set("commands.wait_seconds", 1)
        step = admin(kith, f"{sleeper.escaping} {sleeper}", PASSWORD)
        eventually(lambda: sleeper.count() == 3)
        kith.call("POST", f"/api/commands/{step['id']}/stop")
        assert not sleeper.count()

        admin(kith, f"{sleeper.escaping} {sleeper}", PASSWORD)
        eventually(lambda: sleeper.count() == 3)
        kith.process.kill()
        eventually(lambda: not sleeper.count())
