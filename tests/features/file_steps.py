"""Taking one step on files, undoing it, and seeing everything that a folder holds."""

import os
import stat
from pathlib import Path

from tests.harness.model import call


def step_for(kith, model, tool, **arguments):
    model.say(call(tool, **arguments))
    return kith.ask("go", answers=["once"]).steps[0]


def undo(kith, step, undone=True, anyway=False):
    body = {"undone": undone, "anyway": anyway}
    return kith.http.put(f"/api/chat/steps/{step['id']}/undone", json=body)


def tree(top):
    """Each entry's mode, with its bytes or its link's target."""
    found = {}
    for folder, folders, files in os.walk(top):
        for path in (Path(folder, name) for name in folders + files):
            mode = path.lstat().st_mode
            content = path.read_bytes() if stat.S_ISREG(mode) else None
            found[str(path.relative_to(top))] = (
                mode,
                path.readlink() if path.is_symlink() else content,
            )
    return found


def check_undo_and_redo(kith, step, top, before):
    after = tree(top)
    assert after != before, step["output"]
    for undone, expected in [(True, before), (False, after), (True, before)]:
        response = undo(kith, step, undone)
        assert response.is_success, response.text
        assert tree(top) == expected
