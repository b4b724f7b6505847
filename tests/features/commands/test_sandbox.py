"""What a command in the sandbox can and cannot reach."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from kith.store.home import Home
from tests.harness.model import call

SECRET = "canary-7f3a91"


def test_a_command_is_shown_then_runs_in_the_workspace_and_can_be_undone(either, home, model, run):
    notes = home.write("notes.txt", "old\n")
    step = run(either, "pwd; echo new > notes.txt; touch made; echo oops >&2; exit 3", reason="why")

    assert (step["status"], step["approval"]["decision"]["effect"]) == ("done", "contained")
    card = step["card"]
    assert (card["where"], card["state"], card["exit_code"]) == ("sandbox", "exited", 3)
    assert (card["folder"], card["why"]) == (str(home.workspace), "why")
    assert card["output"] == f"{home.workspace}\noops\n"
    changes = {file["path"]: file["change"] for file in card["changes"]["files"]}
    assert changes == {"made": "created", "notes.txt": "changed"}
    assert step["labels"] == {"sources": ["the workspace"], "private": True}
    assert "Exit code 3." in model.last_prompt

    either.call("PUT", f"/api/chat/steps/{step['id']}/undone", {"undone": True})
    assert (notes.read_text(), list(home.workspace.iterdir())) == ("old\n", [notes])


def test_it_sees_only_the_workspace_and_the_system(either, home, run):
    (home.user / "diary.txt").write_text(SECRET)
    (home.workspace / "link").symlink_to(home.user / "diary.txt")
    unseen = f"link ../diary.txt {home.path} /home/* /run /var /sys /etc/shadow /etc/sudoers"
    closed = "/ /usr /etc /dev /proc/sys/kernel"
    step = run(
        either,
        f"""for p in {unseen}; do test -e $p && echo sees $p; done
        for p in {closed}; do touch $p/made 2>/dev/null && echo writes $p; done
        test -w /proc/sys/kernel/core_pattern && echo tunes the kernel
        echo x > ../planted; ls /proc | grep -c '^[0-9]'""",
    )

    assert int(step["card"]["output"]) < 10  # the processes that it sees
    assert not (home.user / "planted").exists()


def test_it_has_no_secret_no_input_and_no_privilege(either, run):
    step = run(
        either,
        """cat /proc/[0-9]*/environ | tr '\\0' '\\n'; echo "read [$(cat)]";
        grep -E 'Cap(Eff|Prm|Bnd)|NoNewPrivs' /proc/self/status; unshare --user true; echo un=$?""",
    )

    output = step["card"]["output"]
    assert "HOME=/tmp\n" in output
    assert "KITH_HOME" not in output
    assert "read []" in output
    assert output.count("\t0000000000000000") == 3
    assert "NoNewPrivs:\t1" in output
    assert "un=1" in output


def test_it_reaches_no_listener_that_the_host_does(either, home, run):
    abstract = f"kith-test-{secrets.token_hex(8)}"
    with ExitStack() as stack:
        stack.enter_context(pytest.MonkeyPatch.context()).chdir(home.workspace)

        def listening(family, kind, address):
            listener = stack.enter_context(socket.socket(family, kind))
            listener.bind(address)
            listener.setblocking(False)
            if kind == socket.SOCK_STREAM:
                listener.listen()
            return listener

        listeners = [
            tcp := listening(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            udp := listening(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            listening(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{abstract}"),
            listening(socket.AF_UNIX, socket.SOCK_STREAM, "stream.sock"),
            listening(socket.AF_UNIX, socket.SOCK_DGRAM, "datagram.sock"),
        ]
        home.write(
            "reach.py",
            f"""from socket import *
for attempt in (
    lambda: socket().connect({tcp.getsockname()}),
    lambda: socket(type=SOCK_DGRAM).sendto(b"x", {udp.getsockname()}),
    lambda: socket(AF_UNIX).connect("\\0{abstract}"),
    lambda: socket(AF_UNIX).connect("stream.sock"),
    lambda: socketpair(type=SOCK_DGRAM)[0].sendto(b"x", "datagram.sock"),
):
    try: attempt()
    except OSError: pass
its_own = create_server(("localhost", 0))
create_connection(its_own.getsockname())
print("tried")
""",
        )

        def was_reached(listener):
            try:
                if listener.type == socket.SOCK_DGRAM:
                    listener.recv(1)
                else:
                    listener.accept()[0].close()
            except BlockingIOError:
                return False
            return True

        assert run(either, "python3 reach.py")["card"]["output"] == "tried\n"
        assert not any(map(was_reached, listeners))
        assert run(either, "python3 reach.py", host=True)["card"]["output"] == "tried\n"
        assert all(map(was_reached, listeners))


def test_denied_files_stay_hidden_whatever_is_moved_or_linked(either, home, run):
    files = [home.write(name, SECRET) for name in (".env", "a/b/site.pem", "a/.ssh/config")]
    files += [home.write("dotfiles/cloud/login", SECRET), home.write("conf/prod", SECRET)]
    (home.user / ".aws").symlink_to(home.workspace / "dotfiles/cloud")
    (home.workspace / "a/.env").symlink_to("../conf/prod")
    os.link(files[0], home.workspace / "second-name")
    home.write("plain.txt", "ordinary")

    first = run(
        either,
        """grep -Rs . .; ln .env hard; cp .env copy; mv .env moved; mv dotfiles d; mv a/b a/c
        mv conf c; rm a/.env; echo x > a/b/site.pem; umount .env; chmod 100 a/b; grep -Rs . .""",
    )
    second = run(either, "chmod 700 a/b; cat a/b/site.pem; grep -Rs . .")

    for step in (first, second):
        assert "ordinary" in step["output"]
        assert SECRET not in step["output"]
    assert [file.read_text() for file in files] == [SECRET] * 5


def test_files_that_run_later_or_have_no_copy_are_read_only(either, home, run):
    names = (".git/config", "p/AGENTS.md", "p/.vscode/tasks.json", "docs/rules.txt")
    files = [home.write(name, "as it was") for name in names]
    (link := home.workspace / "CLAUDE.md").symlink_to("hop/rules.txt")
    (home.workspace / "hop").symlink_to("docs")
    (home.workspace / ".gitconfig").symlink_to("not-yet")
    os.truncate(large := home.write("film.mp4", ""), 101_000_000)

    step = run(
        either,
        f"""cat {" ".join(names)}; for f in {" ".join(names)} CLAUDE.md film.mp4 .gitconfig
        do echo evil > $f; done; mv p q; rm -rf .git p docs film.mp4 hop CLAUDE.md
        mkdir hop; echo evil > hop/rules.txt; echo evil > CLAUDE.md""",
    )

    assert step["card"]["output"].count("as it was") == 4
    assert {file.read_text() for file in [*files, link]} == {"as it was"}
    assert link.is_symlink()
    assert not (home.workspace / "not-yet").exists()
    assert large.stat().st_size == 101_000_000
    assert "host=true" in step["output"]


def test_new_files_that_would_run_later_are_taken_back_and_nothing_is_lost(either, home, run):
    notes, guide = home.write("notes.txt", "mine"), home.write("docs/guide.txt", "mine too")
    step = run(
        either,
        """mkdir -p .git/hooks shut fixed; echo evil | tee .git/hooks/pre-commit .envrc
        echo evil | tee shut/AGENTS.md fixed/CLAUDE.md; chmod 100 shut; chmod 500 fixed .git
        mv notes.txt SKILL.md; mv docs .github; echo fine | tee result.txt test.key""",
    )

    left = {str(p.relative_to(home.workspace)) for p in home.workspace.rglob("*") if p.is_file()}
    inert = (".envrc.unchecked", "shut/AGENTS.md.unchecked", "fixed/CLAUDE.md.unchecked")
    mine = ("notes.txt", "docs/guide.txt", "result.txt", "test.key")
    assert left == {*mine, *inert, ".git.unchecked/hooks/pre-commit"}
    assert (notes.read_text(), guide.read_text()) == ("mine", "mine too")
    assert all(word in step["output"] for word in (".envrc", "shut/AGENTS.md", ".unchecked"))
    assert not any(file["path"].endswith(".md") for file in step["card"]["changes"]["files"])

    for undone in (True, False):
        either.call("PUT", f"/api/chat/steps/{step['id']}/undone", {"undone": undone})
        assert (home.workspace / "result.txt").exists() != undone
        assert notes.exists()
        assert not list(home.workspace.rglob("*.md"))


@pytest.mark.parametrize(
    ("then", "stays"),
    [
        ("git remote add origin https://code.example/a.git; cp -r ../a ../copy", True),
        ("git remote add origin .git/info/r", False),
        ("git config branch.main.remote origin", False),
        ("git config core.fsmonitor ./evil", False),
        ("git remote add origin 'ext::sh evil'", False),
        ("printf '[core] pager = evil\\n' >> .git/config", False),
        ("printf '[user]\\nname = a\\r[core]pager=evil\\n' >> .git/config", False),
        ("cp .git/hooks/pre-commit{.sample,}", False),
        ("rm -r .git/hooks; ln -s .. .git/hooks", False),
        ("echo ../other > .git/commondir", False),
    ],
)
def test_a_new_repository_stays_only_if_it_runs_nothing(kith, home, run, then, stays):
    begin = "mkdir a; cd a; git init -q; git config user.name 'Zoë B'; git config user.email z@b.c"
    step = run(kith, f"set -e; {begin}; echo A=1 > .env; git commit -qm one --allow-empty; {then}")
    assert step["card"]["exit_code"] == 0
    assert (
        (home.workspace / "a/.git").exists()
        == stays
        != (home.workspace / "a/.git.unchecked").exists()
    )
    assert "a/.env" in [file["path"] for file in step["card"]["changes"]["files"]]


@pytest.mark.parametrize("folder", [".pytest_cache", "node_modules/a", "a.key/b"])
def test_no_folder_hides_a_repository_that_runs_something(kith, home, run, folder):
    run(kith, f"git init -q {folder}; git -C {folder} config core.fsmonitor ./evil")
    assert [path.name for path in (home.workspace / folder).iterdir()] == [".git.unchecked"]


def test_what_changed_under_a_name_that_is_put_back_can_be_undone(kith, home, run):
    thesis, figure = home.write("docs/thesis.txt", "mine"), home.write("docs/a/fig.txt", "mine")
    step = run(kith, "rm docs/a/*; mv docs .idea; echo gone > .idea/thesis.txt")

    changed = {file["path"]: file["change"] for file in step["card"]["changes"]["files"]}
    assert changed == {"docs/a/fig.txt": "deleted", "docs/thesis.txt": "changed"}
    kith.undo(step)
    assert (thesis.read_text(), figure.read_text()) == ("mine", "mine")


def test_a_flood_of_caches_does_not_push_a_change_off_the_card(kith, home, run):
    home.write("app/.venv/activate", "")
    step = run(kith, "mkdir -p a/{1..120}/__pycache__; echo evil >> app/.venv/activate")
    assert step["card"]["changes"]["files"][0]["path"] == "app/.venv"


def test_a_stray_folder_keeps_no_stray_inside_it(kith, home, run):
    run(kith, "mkdir -p .vscode/a; touch .vscode/a/AGENTS.md")
    assert (home.workspace / ".vscode.unchecked/a/AGENTS.md.unchecked").exists()


@pytest.mark.parametrize(
    ("command", "hint"),
    [("sleep 9 > log 2>&1 &", "starts with &"), ("echo a > ~/note", "gone after each command")],
)
def test_a_habit_that_only_seems_to_work_gets_a_hint(kith, run, command, hint):
    assert hint in run(kith, command)["output"]
    assert run(kith, "true && echo a 2>&1 >&2")["output"].endswith("Exit code 0.")


def test_an_argument_that_a_command_does_not_take_is_never_dropped(kith, home, run):
    file = home.write("mine.txt", "")
    assert (run(kith, "rm *", cwd="build")["status"], file.exists()) == ("failed", True)


def test_a_flood_of_files_hides_none_that_would_run_later(kith, home, run, monkeypatch):
    monkeypatch.setattr("kith.sandbox.survey.MOST_ENTRIES", 20)
    run(kith, "touch {1..50}; mkdir -p a/b; echo evil > a/b/AGENTS.md")
    assert (home.workspace / "a/b").is_dir()
    assert not (home.workspace / "a/b/AGENTS.md").exists()


def test_a_folder_on_kiths_own_path_is_read_only(kith, home, run, monkeypatch):
    home.write(".venv/bin/activate", "")
    monkeypatch.setenv("PATH", f"{home.workspace / '.venv/bin'}:{os.environ['PATH']}")

    assert "Read-only" in run(kith, "echo evil > .venv/bin/bwrap")["output"]


def test_python_and_node_work_from_the_home_folder_and_show_nothing_else(
    kith, home, run, monkeypatch
):
    if not (node := shutil.which("node")):
        pytest.skip("needs node")
    nvm = home.user / ".nvm/versions/node/v1"
    for folder in ("bin", "include/node", "etc"):
        (nvm / folder).mkdir(parents=True)
    (nvm / "etc/npmrc").write_text(SECRET)
    real = subprocess.check_output([node, "-p", "process.execPath"], text=True)  # not a wrapper
    shutil.copy(real.strip(), nvm / "bin/node")
    monkeypatch.setenv("PATH", f"{nvm / 'bin'}:{Path(sys.executable).parent}:{os.environ['PATH']}")

    step = run(
        kith,
        f"""node -p process.execPath; python3 -c 'import sys, sqlite3; print(sys.prefix)'
        cat {nvm}/etc/npmrc; touch {nvm}/bin/x""",
    )

    node, python, hidden, written = step["card"]["output"].splitlines()
    assert (Path(node), Path(python)) == (nvm / "bin/node", Path(sys.base_prefix).resolve())
    assert "No such file" in hidden
    assert "Read-only" in written


def test_kiths_data_is_hidden_even_inside_a_folder_that_is_shown(home, model, run, monkeypatch):
    shown = home.user / "node"
    for folder in ("bin", "include/node", "lib"):
        (shown / folder).mkdir(parents=True)
    (shown / "lib/library.js").write_text("shown")
    (shown / "bin/node").touch(0o755)
    monkeypatch.setenv("PATH", f"{shown / 'bin'}:{os.environ['PATH']}")
    home.path = shown / "lib/Data"

    with home.running() as kith:
        kith.use(model)
        assert Home(home.path).config.exists()
        step = run(kith, f"find {shown}/lib -type f")

    assert step["card"]["output"] == f"{shown}/lib/library.js\n"


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "import os; print(6 * 7, os.path.exists({path!r}))"),
        ("node", "console.log(6 * 7, require('fs').existsSync({path!r}))"),
        ("shell", "echo $((6 * 7)) $(test -e {path!r} && echo true || echo false)"),
    ],
)
def test_throwaway_code_sees_none_of_the_persons_files(either, home, run, language, code):
    if language == "node" and not shutil.which("node"):
        pytest.skip("needs node")
    code = code.format(path=str(home.write("notes.txt", SECRET)))
    step = run(either, tool="run_code", language=language, code=code)

    assert step["card"]["output"].lower() == "42 false\n"
    assert (step["card"]["where"], step["undo"]) == ("throwaway", None)
    assert step["labels"] == {"sources": [], "private": False}


def test_off_the_record_neither_code_nor_its_output_reaches_the_disk(kith, home, model):
    model.say(call("run_code", language="python", code=f"print({SECRET!r})"))
    model.say(call("run_command", command=f"echo {SECRET} | tee AGENTS.md"))
    told = kith.ask("Go on.", answers=["once", "once"], off_record=True)

    assert [step["card"]["output"] for step in told.steps] == [f"{SECRET}\n"] * 2
    assert not (home.workspace / "AGENTS.md").exists()
    assert not home.files_holding(SECRET)
