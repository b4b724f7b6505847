"""Reading, writing and attaching files."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kith.features.files.diffs import diff_of
from kith.features.files.pages import page_of
from tests.features.file_steps import step_for

LETTER = "Chère Zoé,\nLe café où nous étions a fermé. À très bientôt, 👨‍🎨 ✅\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(kith, model, home, encoding, ending):
    home.write("letter.txt", LETTER.replace("\n", ending).encode(encoding))
    assert step_for(kith, model, "read_file", path="letter.txt")["output"] == LETTER.strip()


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("photo.png", "a damaged picture"),
        ("song.mp3", "not a text file"),
        ("excel.csv", "(see line 2). Save it as UTF-8"),
        ("folder", "It holds: inner.txt"),
        ("pipe", "not an ordinary file"),
        ("huge.log", "larger than 20 MB"),
        ("x" * 300, "too long"),
    ],
)
def test_what_cannot_be_read_says_why(kith, model, home, name, says):
    home.write("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)
    home.write("song.mp3", b"ID3" + bytes(range(256)))
    home.write("excel.csv", "item,cost\nrent,£950".encode("cp1252"))
    home.write("folder/inner.txt", "")
    home.write("folder/.env", "")
    os.mkfifo(home.workspace / "pipe")
    os.truncate(home.write("huge.log", ""), 20_000_001)

    step = step_for(kith, model, "read_file", path=name)
    assert (step["status"], says in step["output"]) == ("failed", True)


def test_pages_hold_every_line_once():
    lines, seen = [f"line {number}" for number in range(1, 500)], []
    while len(seen) < len(lines):
        page = page_of("\n".join(lines), len(seen) + 1, 200).text.splitlines()
        seen += [line for line in page if not line.startswith("[")]
        assert len(seen) == len(lines) or page[-1].endswith(f"Read on from line {len(seen) + 1}.]")
    assert seen == lines


def test_a_write_keeps_the_files_permissions_encoding_and_line_endings(kith, model, home):
    file = home.write("run.bat", "\ufeffone\r\ntwo\r\n")
    file.chmod(0o750)
    step = step_for(kith, model, "write_file", path="run.bat", content="one\nthree\n")

    assert step["card"]["lines"][1:] == [" one", "-two", "+three"]
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (
        "\ufeffone\r\nthree\r\n".encode(),
        0o750,
    )
    assert list(home.workspace.iterdir()) == [file]


def test_a_file_that_cannot_be_shown_is_never_replaced(kith, model, home):
    file = home.write("photo.png", bytes(range(256)))
    assert step_for(kith, model, "write_file", path="photo.png", content="x")["status"] == "failed"
    assert file.read_bytes() == bytes(range(256))


def test_replacing_a_huge_file_shows_what_is_written_and_counts_the_rest():
    diff = diff_of("a.log", "an old line\n" * 500_000, "new\n")
    assert diff.lines[-2:] == ["+new", "@@ 491,667 more lines are removed, and not shown @@"]


lines = st.lists(st.sampled_from(["a", "b", "", "-- c", "+d", "@@"]), max_size=25)


@given(lines, lines)
def test_applying_the_diff_to_the_old_file_gives_the_new(old, new):
    old, new = ["plain words first", *old], ["plain words first", *new]

    result, position = [], 0
    for line in diff_of("a.txt", "\n".join(old) + "\n", "\n".join(new) + "\n").lines:
        if line[0] == "@":
            start = int(line.split()[1][1:]) - 1
            result, position = result + old[position:start], start
            continue
        if line[0] != "+":
            assert old[position] == line[1:]
            position += 1
        result += [] if line[0] == "-" else [line[1:]]
    assert result + old[position:] == new


def test_the_picker_lists_matching_files_but_no_denied_one(kith, home):
    for name in ("trips/Lisbon.md", "lisbon.key", "lisbon.mp3", ".git/lisbon", "other.txt"):
        home.write(name, "words")
    assert kith.get("/api/files", q="LISB") == [{"path": "trips/Lisbon.md", "bytes": 5}]


def test_an_upload_stays_in_its_folder_and_replaces_nothing(kith, home):
    def upload(name, content):
        return kith.http.post("/api/files", params={"name": name}, content=content)

    paths = [upload("../../a.txt", text).json()["path"] for text in ("one", "two", "one")]
    assert paths == ["attachments/a.txt", "attachments/a-2.txt", "attachments/a.txt"]
    assert (home.workspace / paths[0]).read_text() == "one"
    assert upload(".env", "KEY=1").status_code == 403
    assert upload("photo.png", bytes(range(256))).status_code == 400


def test_an_upload_does_not_follow_a_link_out_of_the_workspace(kith, home):
    (elsewhere := home.user / "elsewhere").mkdir()
    (home.workspace / "attachments").symlink_to(elsewhere)
    assert kith.http.post("/api/files", params={"name": "a.txt"}, content="one").status_code == 403

    (home.workspace / "attachments").unlink()
    (home.workspace / "attachments").mkdir()
    (home.workspace / "attachments/a.txt").symlink_to(elsewhere / "a.txt")
    os.mkfifo(home.workspace / "attachments/a-2.txt")
    saved = kith.http.post("/api/files", params={"name": "a.txt"}, content="one").json()
    assert (saved["path"], list(elsewhere.iterdir())) == ("attachments/a-3.txt", [])
