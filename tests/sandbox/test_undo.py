"""Undo points of the whole workspace, made around a plain shell script."""

import asyncio
import os
import subprocess

import pytest

from kith.agent.feature import Feature, Features
from kith.agent.tool import Result, tool
from kith.agent.turn import Turn
from kith.agent.workspace import changing, put_back
from kith.app.features import FEATURES
from kith.core.audience import Effect
from kith.sandbox import exact, survey, undo_snapshot, undo_store
from kith.sandbox.survey import Stat
from tests.features.file_steps import check_undo_and_redo, step_for, tree, undo
from tests.harness.kith import eventually
from tests.harness.model import call


@tool(effect=Effect.EDIT, label="Shell", title="Shell", undo=put_back)
async def shell(turn: Turn, script: str) -> Result:
    """Run a script."""
    change = None
    try:
        async with changing(turn) as change:
            command = ["sh", "-ec", script]
            await asyncio.to_thread(subprocess.run, command, cwd=turn.places.workspace, check=True)
    finally:
        turn.step.undo = change and change.point
    return Result(" ".join(path.name for path in change.before.too_large), change.card)


class Shell(Feature):
    def load(self, part):
        return [shell] if part == "tools" else ()


WITH_SHELL = Features([*FEATURES.all, Shell(package="shell", about="Shell", parts=[])])
WAIT = "touch ../begun; while [ ! -e ../go ]; do sleep 0.02; done"


@pytest.fixture
def kith(home, model):
    with home.running(features=WITH_SHELL) as running:
        running.use(model)
        running.set("approvals.mode", "edits")
        yield running


@pytest.fixture
def run(kith, model):
    return lambda script: step_for(kith, model, "shell", script=script)


@pytest.fixture
def files(home):
    odd = ("line\nbreak", os.fsdecode(b"caf\xe9"), "-rf *")
    for name in ("a.txt", "d/b.txt", "d/e/c.txt", "p/lib/code.py", *(f"odd/{n}" for n in odd)):
        home.write(name, ascii(name))
    home.write("nothing", "").chmod(0o755)
    home.write("pieces.bin", bytes(range(251)) * 10_000)
    (home.workspace / "empty").mkdir(0o710)
    (home.workspace / "link").symlink_to("d")
    (home.workspace / "dangling").symlink_to(os.fsdecode(b"no where\xff"))
    return tree(home.workspace)


@pytest.mark.parametrize(
    "script",
    [
        "rm -rf ./*",
        "echo more >> a.txt; echo more >> pieces.bin; mkdir -p x/y; echo new > x/y/z",
        "chmod 600 a.txt; chmod 700 d",
        "mv d moved; ln -sfn moved link",
        "rm -r d; echo file > d; rm a.txt; mkdir a.txt; echo inner > a.txt/inner",
        "rm -r d; ln -s odd d; rm link; mkdir link",
        "mkdir ro; touch ro/a; rm d/b.txt; chmod 555 ro d",
        "touch p/pyvenv.cfg; rm p/lib/code.py",
    ],
)
def test_whatever_a_script_does_is_undone_and_redone(kith, home, run, files, script):
    check_undo_and_redo(kith, run(script), home.workspace, files)


def test_taking_permissions_away_does_not_block_undo(kith, home, run, files):
    step = run("echo x > a.txt; touch new; rm d/b.txt; chmod 0 a.txt new d")
    assert undo(kith, step).is_success
    assert tree(home.workspace) == files


def test_the_card_names_what_changed(run, files):
    card = run("rm -r d empty odd/caf*; echo x > a.txt; mkdir n; touch n/new nothing")["card"]
    assert [(row["path"], row["change"]) for row in card["files"]] == [
        ("a.txt", "changed"),
        ("d/b.txt", "deleted"),
        ("d/e/c.txt", "deleted"),
        ("empty", "deleted"),
        ("n/new", "created"),
        (r"odd/caf\udce9", "deleted"),
    ]
    card = run("touch $(seq 130)")["card"]
    assert (len(card["files"]), card["more"]) == (100, 30)


def test_a_script_that_changes_nothing_with_a_copy_leaves_no_point(run, files):
    step = run("cat a.txt; touch a.txt; mkdir node_modules d/__pycache__; touch node_modules/a")
    assert (step["status"], step["undo"]) == ("done", None)
    assert [file["path"] for file in step["card"]["files"]] == ["d/__pycache__", "node_modules"]
    assert run("cat a.txt; touch a.txt")["card"] is None


def test_a_script_that_fails_still_leaves_its_point(kith, home, run, files):
    step = run("rm a.txt; false")
    assert step["status"] == "failed"
    check_undo_and_redo(kith, step, home.workspace, files)


def test_a_script_that_is_stopped_still_leaves_its_point(kith, model, home, files):
    model.say(call("shell", script=f"rm a.txt; {WAIT}"))
    conversation = kith.begin("go")
    eventually((home.user / "begun").exists)
    kith.call("POST", f"/api/chat/conversations/{conversation}/stop")
    (home.user / "go").touch()
    [step] = eventually(lambda: [e for e in kith.entries(conversation) if e.get("undo")])
    check_undo_and_redo(kith, step, home.workspace, files)


def test_a_long_change_keeps_its_copies_while_others_are_pruned(
    kith, model, home, run, files, monkeypatch
):
    monkeypatch.setattr(undo_store, "KEPT_DAYS", -1)
    model.say(call("shell", script=f"rm a.txt; {WAIT}"))
    conversation = kith.begin("go")
    eventually((home.user / "begun").exists)
    run("true")
    monkeypatch.setattr(undo_store, "KEPT_DAYS", 30)
    (home.user / "go").touch()
    [step] = eventually(lambda: [e for e in kith.entries(conversation) if e.get("undo")])
    check_undo_and_redo(kith, step, home.workspace, files)


def test_undo_names_what_changed_since_and_never_loses_it(kith, home, run, files):
    step = run("echo x > a.txt; rm d/b.txt; mkdir n; echo x > n/new")
    for name in ("a.txt", "d/b.txt", "n/mine"):
        home.write(name, "my own work")
    mine = tree(home.workspace)

    refused = undo(kith, step)
    assert (refused.status_code, tree(home.workspace)) == (409, mine)
    assert "a.txt, d/b.txt have changed since" in refused.text
    undo(kith, step, anyway=True)
    assert tree(home.workspace) == files | {name: mine[name] for name in ("n", "n/mine")}
    undo(kith, step, undone=False)
    assert tree(home.workspace) == mine


def test_undo_does_not_write_through_a_folder_that_became_a_link(kith, home, run, files):
    step = run("rm d/b.txt")
    (home.workspace / "d").rename(home.user / "outside")
    (home.workspace / "d").symlink_to(home.user / "outside")
    assert undo(kith, step).status_code == 409
    assert undo(kith, step, anyway=True).is_success
    assert (home.workspace / "d/b.txt").exists()
    assert not (home.user / "outside/b.txt").exists()


def test_an_undo_that_fails_halfway_changes_nothing(kith, home, run, files, monkeypatch):
    def refuse(path, target):
        raise OSError(28, "No space left on device")

    step = run("echo x > a.txt; rm link; touch z")
    after = tree(home.workspace)
    monkeypatch.setattr(exact, "make_link", refuse)
    assert "No space left" in undo(kith, step).text
    assert tree(home.workspace) == after


def test_an_unchanged_file_is_not_read_again(home, run, files, monkeypatch):
    monkeypatch.setattr(undo_snapshot, "SETTLED_AFTER", 0)
    run("true")
    opened = []
    monkeypatch.setattr(exact, "reading", lambda p, real=exact.reading: opened.append(p) or real(p))
    run("echo x > a.txt")
    assert opened == [str(home.workspace / "a.txt")]


def test_a_write_that_hides_its_size_and_time_is_seen(kith, home, run, files, monkeypatch):
    monkeypatch.setattr(undo_snapshot, "SETTLED_AFTER", 0)
    step = run("cp -p a.txt ../was; printf 1234567 > a.txt; touch -r ../was a.txt")
    assert (home.workspace / "a.txt").stat().st_size == (home.user / "was").stat().st_size
    check_undo_and_redo(kith, step, home.workspace, files)


def test_writes_within_one_tick_of_a_coarse_clock_are_seen(kith, home, run, monkeypatch):
    tick = home.write("a.txt", "one").stat().st_ctime_ns + 60 * 10**9
    coarse = staticmethod(lambda info: Stat(info.st_mode, info.st_size, tick, tick, info.st_ino))
    monkeypatch.setattr(Stat, "of", coarse)
    run("true")
    home.write("a.txt", "two")
    before = tree(home.workspace)
    check_undo_and_redo(kith, run("printf six > a.txt"), home.workspace, before)


def test_what_has_no_copy_goes_back_with_its_folder(kith, home, run, monkeypatch):
    monkeypatch.setattr(undo_snapshot, "LARGEST_KEPT", 100)
    for name in ("p/.git/HEAD", "p/node_modules/a.js", "p/.env", "p/a.txt"):
        home.write(name, name)
    home.write("p/film.mp4", "x" * 101)
    before = tree(home.workspace)
    step = run("mv p q; seq 100 > large.txt")
    assert step["output"] == "film.mp4"
    check_undo_and_redo(kith, step, home.workspace, before)


def test_denied_files_and_the_conversation_are_not_kept(kith, model, home, run):
    for name in (".env", "d/site.key", ".ssh/config"):
        home.write(name, "a-denied-canary")
    home.write("a.txt", "a-kept-canary")
    run("true")
    step_for(kith, model, "write_file", path="a.txt", content="a-spoken-canary")

    def in_points(text):
        return any(b"undo.db" in path for path in home.files_holding(text))

    assert [in_points(f"a-{kind}-canary") for kind in ("denied", "spoken", "kept")] == [0, 0, 1]


def test_a_point_survives_a_restart(home, model, files):
    with home.running(features=WITH_SHELL) as kith:
        kith.use(model)
        step = step_for(kith, model, "shell", script="rm -r d")
    with home.running(features=WITH_SHELL) as kith:
        check_undo_and_redo(kith, step, home.workspace, files)


def test_old_points_go_and_take_their_copies_with_them(home, model, monkeypatch):
    home.write("a.txt", "an-old-canary")
    with home.running(features=WITH_SHELL) as kith:
        kith.use(model)
        step = step_for(kith, model, "delete_file", path="a.txt")
        assert home.files_holding("an-old-canary")
        monkeypatch.setattr(undo_store, "KEPT_DAYS", 0)
        assert "can no longer be undone" in undo(kith, step).text
        step_for(kith, model, "shell", script="true")
    assert not home.files_holding("an-old-canary")


def test_past_the_total_the_oldest_points_go(kith, model, home, monkeypatch):
    monkeypatch.setattr(undo_store, "MOST_BYTES", 25_000)
    paths = [home.write(name, name * 10_000) for name in "abc"]
    steps = [step_for(kith, model, "delete_file", path=path.name) for path in paths]
    assert [undo(kith, step).status_code for step in steps] == [404, 200, 200]


def test_a_script_that_overfills_the_workspace_cannot_escape_undo(
    kith, home, run, files, monkeypatch
):
    monkeypatch.setattr(survey, "MOST_ENTRIES", 30)
    step = run("rm d/e/c.txt; touch $(seq 50)")
    assert "more than 30 files" in run("touch never")["output"]
    assert undo(kith, step).is_success
    assert files.items() <= tree(home.workspace).items()
    assert not (home.workspace / "never").exists()
