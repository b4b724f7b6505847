"""A folder that becomes a link after the gate has looked leads nowhere."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from kith.agent import steps
from kith.sandbox import exact
from tests.features.file_steps import step_for, tree

SWAPPER = """
import os
print(flush=True)
while True:
    for old, new in [("d", "real"), ("link", "d"), ("d", "link"), ("real", "d")]:
        os.rename(old, new)
"""


@pytest.fixture
def outside(home):
    home.write("d/a.txt", "words inside")
    home.write("b.txt", "words")
    home.write("../outside/canary.txt", "")
    return home.write("../outside/a.txt", "words canary").parent.resolve()


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("read_file", {"path": "d/a.txt"}),
        ("read_file", {"path": "d"}),
        ("list_files", {"path": "d"}),
        ("search_files", {"path": "d", "text": "words"}),
        ("write_file", {"path": "d/a.txt", "content": "x"}),
        ("write_file", {"path": "d/new/b.txt", "content": "x"}),
        ("edit_file", {"path": "d/a.txt", "old": "words", "new": "x"}),
        ("move_file", {"path": "d/a.txt", "to": "taken.txt"}),
        ("move_file", {"path": "b.txt", "to": "d"}),
        ("move_file", {"path": "b.txt", "to": "d/b.txt"}),
        ("delete_file", {"path": "d/a.txt"}),
    ],
)
def test_no_tool_follows_a_link_put_there_after_the_gate(
    kith, model, home, outside, monkeypatch, tool, arguments
):
    def judge_then_swap(*given, real=steps.judge):
        judged = real(*given)
        (home.workspace / "d").rename(home.workspace / "real")
        (home.workspace / "d").symlink_to(outside)
        return judged

    kith.set("approvals.mode", "edits")
    monkeypatch.setattr(steps, "judge", judge_then_swap)
    before = tree(outside)
    step = step_for(kith, model, tool, **arguments)
    assert step["decision"]["verdict"] == "go"
    assert "canary" not in str(step)
    assert "broke" not in step["output"]
    assert tree(outside) == before


def test_a_program_that_keeps_swapping_a_folder_never_wins(home, outside):
    (home.workspace / "link").symlink_to(outside)
    path, before, read, missed = home.workspace / "d/a.txt", tree(outside), [], 0
    command = [sys.executable, "-c", SWAPPER]
    with subprocess.Popen(command, cwd=home.workspace, stdout=subprocess.PIPE) as swapper:
        try:
            swapper.stdout.readline()
            while len(read) < 2000 or missed < 2000:
                assert swapper.poll() is None
                try:
                    with exact.reading(path) as file:
                        read.append(file.read())
                except OSError:
                    missed += 1
                with suppress(OSError):
                    exact.remove(path.with_name("canary.txt"))
        finally:
            swapper.kill()
    assert (set(read), tree(outside)) == ({b"words inside"}, before)


def test_a_pipe_or_a_link_in_a_files_place_is_not_opened(home, outside):
    os.mkfifo(home.workspace / "pipe")
    (home.workspace / "link").symlink_to(outside / "a.txt")
    for name, says in [("pipe", "not an ordinary file"), ("link", "symbolic links")]:
        with pytest.raises(OSError, match=says):
            exact.reading(home.workspace / name)
        exact.replace(home.workspace / name, [b"new"])
    assert (outside / "a.txt").read_text() == "words canary"
