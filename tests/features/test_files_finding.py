"""Listing and searching files."""

import os
import unicodedata

import pytest

from kith.core.tokens import estimate
from kith.features.files import finding
from tests.features.file_steps import step_for
from tests.harness.model import call

KEY = "sk-canary-0123456789abcdef"


def rows(kith, model, tool, **arguments):
    return step_for(kith, model, tool, **arguments)["output"].split("\n")


def test_a_listing_shows_all_but_what_is_denied_or_can_be_rebuilt(kith, model, home):
    for name in ("b.txt", "Trips/lisbon.md", ".env", ".ssh/known", "node_modules/x/a.js"):
        home.write(name, "words")
    home.write(os.fsdecode(b"caf\xe9\nmenu"), "")
    (home.workspace / "out").symlink_to(home.user)
    assert rows(kith, model, "list_files") == [
        "b.txt (5 bytes)",
        r"caf\udce9\nmenu (0 bytes)",
        "node_modules/",
        "out (link)",
        "Trips/",
        "Trips/lisbon.md (5 bytes)",
        "[2 more may hold keys or logins, and are left out.]",
    ]
    assert rows(kith, model, "list_files", path="node_modules")[1].startswith("node_modules/x/a.js")


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("*.CSV", ["a.csv", "tax/2024/[old] b.csv"]),
        ("**/*.csv", ["a.csv", "tax/2024/[old] b.csv"]),
        ("tax/**/*.md", ["tax/notes.md"]),
        ("[old]", ["tax/2024/[old] b.csv"]),
        ("*a" * 400 + "b", ["No name matches."]),
    ],
)
def test_a_pattern_picks_names(kith, model, home, pattern, found):
    for name in ("a.csv", "tax/2024/[old] b.csv", "tax/notes.md", "a" * 250):
        home.write(name, "")
    listed = rows(kith, model, "list_files", pattern=pattern)
    assert [row.removesuffix(" (0 bytes)") for row in listed] == found


@pytest.mark.parametrize(
    ("tool", "arguments", "note"),
    [("list_files", {}, "of 3,002 are shown"), ("search_files", {"text": "rent"}, "more matches")],
)
def test_a_long_result_is_cut_to_fit_and_says_so(kith, model, home, tool, arguments, note):
    kith.use(model, name="small", window=8192)
    for name in ("z.txt", *(f"deep/{number}.txt" for number in range(3000))):
        home.write(name, "the rent")
    output = step_for(kith, model, tool, **arguments)["output"]
    assert "z.txt" in output
    assert note in output.split("\n")[-1]
    assert estimate(output) < 8192
    assert output.split("\n")[-1] in model.last_prompt


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_words_are_found_however_they_were_typed_and_saved(kith, model, home, encoding, ending):
    line = unicodedata.normalize("NFD", "Zoé’s CAFÉ\xa0(Straße)")
    home.write("a.txt", ending.join(["café only", line, ""]).encode(encoding))
    assert rows(kith, model, "search_files", text="(strasse) zoé's café") == [f"a.txt:2: {line}"]


def test_a_search_opens_nothing_denied_and_names_what_it_could_not_read(kith, model, home):
    for name in ("notes.txt", ".env", "keys/site.pem", ".aws/config", ".git/config"):
        home.write(name, "a password")
    home.write("old.csv", "password,£950".encode("cp1252"))
    (home.user / "outside.txt").write_text("a password")
    (home.workspace / "link.txt").symlink_to(home.user / "outside.txt")
    os.mkfifo(home.workspace / "pipe")
    assert rows(kith, model, "search_files", text="password") == [
        "notes.txt:1: a password",
        "[1 not searched (too large, or not UTF text): old.csv]",
    ]
    assert "Save it as UTF-8" in rows(kith, model, "search_files", text="a", path="old.csv")[0]


def test_a_stored_key_cannot_be_found_by_its_parts(kith, model, home):
    kith.use(model, key=KEY)
    home.write("notes.txt", "x" * 190 + f" key {KEY}")
    assert rows(kith, model, "search_files", text="sk-can") == ["Nothing was found."]
    assert rows(kith, model, "search_files", text="key")[0].endswith("key [stored secret]")


def test_one_file_does_not_crowd_out_the_others(kith, model, home):
    home.write("a.log", "rent\n" * 50)
    home.write("b.txt", "x" * 5000 + " the rent is due " + "y" * 5000)
    *_, more, last = rows(kith, model, "search_files", text="rent")
    assert more.startswith("a.log has more matches")
    assert ("the rent is due" in last, len(last) < 250) == (True, True)
    assert len(rows(kith, model, "search_files", text="rent", path="a.log")) == 50


def test_a_search_that_runs_out_of_time_says_so(kith, model, home, monkeypatch):
    monkeypatch.setattr(finding, "MOST_SECONDS", -1)
    home.write("a.txt", "rent")
    assert "Give a smaller folder" in rows(kith, model, "search_files", text="rent")[-1]


def test_only_a_folder_outside_the_workspace_needs_a_yes(kith, model, home):
    model.say(call("list_files"), call("search_files", text="a", path="~"))
    assert kith.ask("go").statuses == ["done", "denied"]


def test_talk_of_files_brings_their_tools_into_the_prompt(kith, model):
    kith.ask("Rename my holiday notes")
    assert "move_file" in model.last_prompt
