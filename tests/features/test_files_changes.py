"""Writing, editing, moving and deleting files, and undoing each."""

import errno
import os
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kith.core.errors import KithError
from kith.features.files.text import plain_ends
from kith.features.files.writing import edited
from kith.gate import places
from kith.sandbox import exact
from tests.features.file_steps import check_undo_and_redo, step_for, tree, undo
from tests.harness.kith import eventually
from tests.harness.model import call

KEY = "sk-canary-0123456789abcdef"
CHANGES = [
    ("write_file", {"path": "new/deep/a.txt", "content": "one"}),
    ("write_file", {"path": "notes.txt", "content": "other"}),
    ("edit_file", {"path": "notes.txt", "old": "rent", "new": "bill"}),
    ("move_file", {"path": "notes.txt", "to": "new/deep/b.txt"}),
    ("move_file", {"path": "trips", "to": "journeys"}),
    ("move_file", {"path": "link", "to": "trips"}),
    ("delete_file", {"path": "notes.txt"}),
    ("delete_file", {"path": "link"}),
    ("delete_file", {"path": "trips"}),
    ("write_file", {"path": "~/out/b.txt", "content": "one"}),
    ("edit_file", {"path": "~/out/a.txt", "old": "rent", "new": "bill"}),
    ("move_file", {"path": "~/out/a.txt", "to": "."}),
    ("delete_file", {"path": "~/out"}),
]


@pytest.fixture
def files(home):
    for name in ("notes.txt", "trips/lisbon.md", "trips/node_modules/a.js", "../out/a.txt"):
        home.write(name, "the rent\n").chmod(0o640)
    (home.workspace / "trips/empty").mkdir(0o700)
    (home.workspace / "link").symlink_to("../out")
    return tree(home.user)


@pytest.mark.parametrize(("tool", "arguments"), CHANGES)
def test_a_change_is_shown_first_and_can_be_undone(kith, model, home, files, tool, arguments):
    model.say(call(tool, **arguments))
    assert kith.ask("go").statuses == ["denied"]
    assert tree(home.user) == files

    model.say(call(tool, **arguments))
    told = kith.ask("go", answers=["once"])
    assert told.asked[0]["card"]["kind"] in ("diff", "changes")
    assert told.steps[0]["card"] == told.asked[0]["card"]
    check_undo_and_redo(kith, told.steps[0], home.user, files)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_an_edit_keeps_the_encoding_line_endings_and_mode(kith, model, home, encoding, ending):
    def saved(text):
        return f"\ufeff{text}".replace("\n", ending).encode(encoding)

    (file := home.write("a.txt", saved("één\ntwo\nthree"))).chmod(0o751)
    step_for(kith, model, "edit_file", path="a.txt", old="n\ntwo", new="n\n2\n2½")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (saved("één\n2\n2½\nthree"), 0o751)


def test_an_edit_leaves_the_endings_of_other_lines_alone():
    assert edited("a\r\nb\nc\r\n", "b", "x\ny", str) == "a\r\nx\ny\nc\r\n"


def test_an_edit_finds_text_that_only_looks_the_same():
    assert edited("1\xa0cafe\u0301\xa0au lait", "café au", "thé au", str) == "1\xa0thé au lait"
    assert edited("a\xa0b, a b", "a b", "c", str) == "a\xa0b, c"


@given(*[st.text("ab\n", max_size=12)] * 3, st.sampled_from(["\n", "\r\n", "\r"]))
def test_an_edit_replaces_its_one_match_or_fails(text, old, new, ending):
    saved = text.replace("\n", ending)
    if old and sum(text.startswith(old, at) for at in range(len(text))) == 1:
        assert plain_ends(edited(saved, old, new, str)) == text.replace(old, new)
    else:
        with pytest.raises(KithError):
            edited(saved, old, new, str)


@pytest.mark.parametrize(
    ("tool", "arguments", "says"),
    [
        ("edit_file", {"path": "notes.txt", "old": "t", "new": ""}, "2 matches"),
        ("edit_file", {"path": "notes.txt", "old": "Rent", "new": ""}, "0 matches"),
        ("edit_file", {"path": "note.txt", "old": "a", "new": ""}, "Did you mean notes.txt?"),
        ("move_file", {"path": "notes.txt", "to": "trips/lisbon.md"}, "never replaces"),
        ("move_file", {"path": "notes.txt", "to": "link"}, "never replaces"),
        ("move_file", {"path": "notes.txt", "to": "."}, "never replaces"),
        ("move_file", {"path": "trips", "to": "trips/empty"}, "into itself"),
        ("move_file", {"path": "nothing", "to": "a"}, "There is no file"),
        ("move_file", {"path": ".", "to": "a"}, "never moves or deletes the workspace"),
        ("delete_file", {"path": "trips/.."}, "never moves or deletes the workspace"),
        ("delete_file", {"path": ""}, "never moves or deletes the workspace"),
        ("delete_file", {"path": "x" * 300}, "There is no file"),
    ],
)
def test_what_cannot_work_says_why_and_asks_nothing(
    kith, model, home, files, tool, arguments, says
):
    model.say(call(tool, **arguments))
    told = kith.ask("go", answers=["once"])
    assert (told.asked, says in told.steps[0]["output"], tree(home.user)) == ([], True, files)


def test_outside_the_workspace_the_model_learns_nothing_without_a_yes(kith, model, home, files):
    home.write("../out/photo.png", bytes(range(256)))
    outputs = set()
    for name in ("~/out/a.txt", "~/out/none.txt", "~/out/photo.png", "~/out", "~"):
        for attempt in (
            call("edit_file", path=name, old="rent", new="x"),
            call("write_file", path=name, content="x"),
            call("move_file", path="notes.txt", to=name),
            call("delete_file", path=name),
        ):
            model.say(attempt)
            outputs |= {(step["status"], step["output"]) for step in kith.ask("go").steps}
    assert [status for status, _ in outputs] == ["denied"]

    step = step_for(kith, model, "edit_file", path="~/out/a.txt", old="zebra", new="x")
    assert "this will fail" in step["approval"]["question"]
    assert (step["status"], "0 matches" in step["output"]) == ("failed", True)


def test_an_edit_cannot_probe_a_file_that_may_not_be_read(kith, model, files):
    kith.call("PUT", "/api/tools/read_file", {"rule": "off"})
    model.say(call("edit_file", path="notes.txt", old="zebra", new=""))
    assert kith.ask("go").statuses == ["denied"]


def test_an_edit_can_neither_probe_nor_split_a_stored_key(kith, model, home):
    kith.use(model, key=KEY)
    file = home.write("a.txt", f"key: {KEY}\nname: old\n")
    for old, says in [("sk-c", "0 matches"), ("sk-x", "0 matches"), ("stored", "by hand")]:
        assert says in step_for(kith, model, "edit_file", path="a.txt", old=old, new="")["output"]

    step = step_for(kith, model, "edit_file", path="a.txt", old="name: old", new="name: new")
    assert file.read_text() == f"key: {KEY}\nname: new\n"
    assert KEY not in str(step)


@pytest.mark.parametrize(("to", "lands"), [("trips", "trips/notes.txt"), ("a/", "a/notes.txt")])
def test_a_move_to_a_folder_goes_into_it(kith, model, home, files, to, lands):
    step = step_for(kith, model, "move_file", path="notes.txt", to=to)
    assert step["card"]["files"] == [{"path": "notes.txt", "change": "moved", "to": lands}]
    assert (home.workspace / lands).read_text() == "the rent\n"


@pytest.mark.parametrize(
    ("tool", "arguments", "asks"),
    [
        ("move_file", {"path": "trips", "to": "b"}, False),
        ("delete_file", {"path": "trips"}, False),
        ("move_file", {"path": "x/y/AGENTS.md", "to": "."}, True),
        ("move_file", {"path": "notes.txt", "to": "CLAUDE.md"}, True),
        ("move_file", {"path": "x", "to": "trips"}, True),
        ("move_file", {"path": "notes.txt", "to": "link/b.txt"}, True),
        ("delete_file", {"path": "x"}, True),
    ],
)
def test_no_mode_covers_files_that_run_later(kith, model, home, files, tool, arguments, asks):
    kith.set("approvals.mode", "auto")
    home.write("x/y/AGENTS.md", "orders")
    model.say(call(tool, **arguments))
    assert kith.ask("go").statuses == ["denied" if asks else "done"]


def test_a_folder_that_holds_kiths_own_code_is_critical(kith, model, home, monkeypatch):
    monkeypatch.setattr(places, "_OWN_CODE", home.write("checkout/src/kith/a.py", "").parent)
    model.say(call("delete_file", path="checkout"))
    assert kith.ask("go").steps[0]["decision"]["effect"] == "critical"


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("delete_file", {"path": "app"}),
        ("move_file", {"path": "app", "to": "b"}),
        ("move_file", {"path": ".config", "to": "~"}),
        ("move_file", {"path": "snap", "to": "~"}),
    ],
)
def test_nothing_denied_is_taken_along_or_made(kith, model, home, tool, arguments):
    for name in ("app/node_modules/x/.env", ".config/fish/config.fish", "snap/a"):
        home.write(name, "")
    before = tree(home.user)
    assert step_for(kith, model, tool, **arguments)["status"] == "refused"
    assert tree(home.user) == before


def test_a_file_too_large_to_keep_can_be_moved_but_not_deleted(kith, model, home):
    os.truncate(film := home.write("films/a.mp4", ""), 100_000_001)
    assert "larger than 100 MB" in step_for(kith, model, "delete_file", path="films")["output"]
    step = step_for(kith, model, "move_file", path="films", to="old")
    assert (film.exists(), undo(kith, step).status_code, film.exists()) == (False, 200, True)


def test_a_yes_does_not_cover_a_file_added_meanwhile(kith, model, home, files):
    model.say(call("delete_file", path="trips"))
    kith.begin("go")
    first = kith.waiting_step()
    added = home.write("trips/porto.md", "")
    kith.answer(first, "once")
    eventually(lambda: "porto.md" in str(kith.get("/api/chat/approvals")))
    assert added.exists()


def test_undoing_a_move_never_replaces_what_took_its_place(kith, model, home, files):
    step = step_for(kith, model, "move_file", path="notes.txt", to="b.txt")
    home.write("notes.txt", "newer")
    newer = tree(home.user)
    assert undo(kith, step).status_code == 409

    undo(kith, step, anyway=True)
    assert (home.workspace / "notes.txt").read_text() == "the rent\n"
    assert (home.workspace / "notes-2.txt").read_text() == "newer"
    undo(kith, step, undone=False)
    assert tree(home.user) == newer


def test_several_steps_are_undone_from_the_last_to_the_first(kith, model, home, files):
    steps = [
        step_for(kith, model, "move_file", path="trips", to="b"),
        step_for(kith, model, "edit_file", path="b/lisbon.md", old="rent", new="tram"),
        step_for(kith, model, "write_file", path="b/lisbon.md", content="new"),
    ]
    assert [undo(kith, step).status_code for step in steps[:2]] == [409, 409]
    assert [undo(kith, step).status_code for step in reversed(steps)] == [200] * 3
    assert tree(home.user) == files


def test_a_delete_that_fails_halfway_is_put_back(kith, model, home, files, monkeypatch):
    def remove(path, real=exact.remove):
        if path.endswith("empty"):
            raise OSError(errno.EBUSY, "It is in use")
        real(path)

    monkeypatch.setattr(exact, "remove", remove)
    assert "It is in use" in step_for(kith, model, "delete_file", path="trips")["output"]
    assert tree(home.user) == files


def test_a_delete_that_is_stopped_can_still_be_undone(kith, model, home, files, monkeypatch):
    begun, go_on = threading.Event(), threading.Event()

    def remove(path, real=exact.remove):
        begun.set()
        go_on.wait(30)
        real(path)

    monkeypatch.setattr(exact, "remove", remove)
    kith.set("approvals.mode", "edits")
    model.say(call("delete_file", path="trips"))
    conversation = kith.begin("go")
    assert begun.wait(30)
    threading.Timer(0.2, go_on.set).start()
    kith.call("POST", f"/api/chat/conversations/{conversation}/stop")

    [step] = eventually(lambda: [e for e in kith.entries(conversation) if e.get("undo")])
    assert "interrupted" in step["output"]
    check_undo_and_redo(kith, step, home.user, files)
