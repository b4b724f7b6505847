"""The walk that the sandbox and undo rely on."""

import pytest

from kith.core.errors import TooLarge
from kith.gate.places import Places
from kith.sandbox import survey as surveying
from kith.sandbox.survey import Survey
from kith.settings.config import Config
from kith.store.home import Home


def surveyed(home):
    found = Survey()
    found.add_all(home.workspace, Places.of(Config(Home(home.path))).standing)
    found.check_complete(home.workspace)
    return found


def names(home, paths):
    return sorted(str(path).removeprefix(f"{home.workspace}/") for path in paths)


def test_a_survey_sorts_what_it_finds_and_follows_no_link(home):
    for name in (
        *("a.txt", ".ssh/id_rsa", "node_modules/x/.env", "node_modules/x/a.js", ".git/hooks/a"),
        *(
            ".github/AGENTS.md",
            "env/pyvenv.cfg",
            "env/site-packages/ca.pem",
            "env/mine.py",
            "../out/.env",
        ),
    ):
        home.write(name, "")
    (home.workspace / "link").symlink_to("../out")

    found = surveyed(home)
    assert names(home, found.denied) == [".ssh", "env/site-packages/ca.pem", "node_modules/x/.env"]
    assert names(home, found.runs_later) == [".git", ".github"]
    assert names(home, found.files.keys() - {str(home.workspace)}) == [
        *(".github", ".github/AGENTS.md", "a.txt", "env", "env/mine.py", "env/pyvenv.cfg", "link")
    ]


def test_a_folder_too_deep_to_look_into_counts_as_denied(home):
    deep = home.write("d/" * 101 + ".env", "")
    assert surveyed(home).denied == [deep.parent]


@pytest.mark.parametrize(("limit", "folder"), [("MOST_ENTRIES", "a"), ("MOST_LOOKED_AT", ".venv")])
def test_too_many_entries_are_refused(home, monkeypatch, limit, folder):
    monkeypatch.setattr(surveying, limit, 5)
    for number in range(9):
        home.write(f"{folder}/{number}", "")
    with pytest.raises(TooLarge, match="Work in a smaller folder"):
        surveyed(home)
