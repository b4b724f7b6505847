"""Listing a folder and searching its text, within a time limit and a model's window."""

import mimetypes
import os
import re
import stat
import time
import unicodedata
from collections.abc import Callable, Iterator
from fnmatch import translate
from itertools import islice
from pathlib import Path

from kith.core.errors import KithError
from kith.core.tokens import clipped, estimate
from kith.features.files.text import explained, missing, plain_ends, read_text
from kith.gate.places import Places
from kith.sandbox import exact
from kith.sandbox.survey import MOST_ENTRIES, printable, walk

MOST_SECONDS = 10
MOST_FROM_ONE_FILE = 20
LONGEST_ASKED = 1000
ROW_WIDTH = 200
NOTES = 100  # tokens set aside for saying what was left out

_NEVER_TEXT = re.compile(r"image/(?!svg)|audio/|video/(mp4|quicktime|webm)|application/(pdf|zip)")
_LINES_AT_ONCE = 2000  # folding a whole file in one call would hold up every other thread


def could_be_text(name: str) -> bool:
    return not _NEVER_TEXT.match(mimetypes.guess_type(f"x{Path(name).suffix}")[0] or "")


class Finder:
    """One listing or search. It follows no link, and passes over what is denied."""

    def __init__(self, places: Places, redact: Callable[[str], str], room: int) -> None:
        self._places, self._redact, self._room = places, redact, room - NOTES
        self._deadline = time.monotonic() + MOST_SECONDS
        self._notes: list[str] = []

    def listing(self, top: Path, pattern: str) -> str:
        paths = self._paths(top, pattern, only_files=False)
        rows = list(self._fitting(filter(None, map(self._described, paths))))
        if len(rows) < len(paths) and self._room < 0:
            self._notes.append(
                f"Only the nearest {len(rows):,} of {len(paths):,} are shown. "
                "Give a folder or a pattern."
            )
        nothing = "No name matches." if pattern else "The folder is empty."
        return self._report(sorted(rows, key=str.casefold), nothing)

    def search(self, top: Path, text: str, pattern: str) -> str:
        if not (words := _folded(_checked(text)).split()):
            raise KithError("There is nothing to search for. Give some words.")
        unread: list[str] = []
        paths = self._paths(top, pattern, only_files=True)
        rows = list(self._fitting(self._hits(paths, words, unread, top)))
        if self._room < 0:
            self._notes.append("There are more matches. Give more words, a folder or a pattern.")
        elif unread:
            names = clipped(", ".join(unread[:3]), 30) + (" ..." if unread[3:] else "")
            self._notes.append(
                f"{len(unread):,} not searched (too large, or not UTF text): {names}"
            )
        return self._report(rows, "Nothing was found." if paths else "There is no file to search.")

    def _paths(self, top: Path, pattern: str, *, only_files: bool) -> list[str]:
        """The nearest first."""
        matches, start = _matcher(_checked(pattern)), len(str(top).rstrip(os.sep)) + 1
        with explained(f"{self._places.shown(top):.200} cannot be read"):
            info = exact.look(top)
        if not info and top != self._places.workspace:  # which is made when it is first needed
            raise missing(top, self._places)
        if info and not stat.S_ISDIR(info.st_mode):
            return [str(top)]

        paths, denied = [], 0
        for count, found in enumerate(walk(top, self._places.standing, search_left_out=False)):
            if found.path == str(top):
                raise KithError(f"{self._shown(str(top))} cannot be read. Check its permissions.")
            if count >= MOST_ENTRIES or time.monotonic() > self._deadline:
                self._notes.append(f"Only {count:,} names were looked at. Give a smaller folder.")
                break
            if not matches(found.path[start:]):
                continue
            if not found.entry or found.standing == "denied":
                denied += 1
                continue
            if not only_files or found.entry.is_file(follow_symlinks=False):
                paths.append(found.path)
        if denied and not only_files:
            self._notes.append(f"{denied:,} more may hold keys or logins, and are left out.")
        return sorted(paths, key=lambda path: (path.count(os.sep), path.casefold()))

    def _described(self, path: str) -> str | None:
        try:
            info = exact.look(path)
        except OSError:
            return self._shown(path)
        if not info:
            return None
        if stat.S_ISDIR(info.st_mode):
            return f"{self._shown(path)}/"
        size = "link" if stat.S_ISLNK(info.st_mode) else f"{info.st_size} bytes"
        return f"{self._shown(path)} ({size})"

    def _hits(
        self, paths: list[str], words: list[str], unread: list[str], top: Path
    ) -> Iterator[str]:
        for count, path in enumerate(paths):
            if time.monotonic() > self._deadline:
                self._notes.append(
                    f"Time ran out after {count:,} of {len(paths):,} files. Give a smaller folder."
                )
                return
            alone = path == str(top)
            try:
                text = read_text(Path(path), self._places) if alone or could_be_text(path) else None
            except KithError:
                if alone:
                    raise
                text = None
            if text is None:
                unread.append(self._shown(path))
                continue
            # Blanked first, or a search could spell a secret out letter by letter.
            lines = _lines_holding(words, self._redact(text))
            for number, line in islice(lines, None if alone else MOST_FROM_ONE_FILE):
                yield f"{self._shown(path)}:{number}: {_part_holding(words[0], line)}"
            if next(lines, None):
                yield f"{self._shown(path)} has more matches. Search that file alone."

    def _fitting(self, rows: Iterator[str]) -> Iterator[str]:
        for row in rows:
            self._room -= estimate(row) + 1
            if self._room < 0:
                return
            yield row

    def _report(self, rows: list[str], nothing: str) -> str:
        found = rows or ([nothing] if self._room >= 0 else [])
        return "\n".join([*found, *(f"[{note}]" for note in self._notes)])

    def _shown(self, path: str) -> str:
        return self._redact(printable(self._places.shown(Path(path))))


def _checked(asked: str) -> str:
    if len(asked) > LONGEST_ASKED:
        raise KithError(f"That is longer than {LONGEST_ASKED:,} characters. Give a few words.")
    return asked


def _folded(text: str) -> str:
    """Case, composed letters, unusual spaces and curly quotes make no difference."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')


def _matcher(pattern: str) -> Callable[[str], object]:
    """A pattern is for the name, unless it holds a slash. Plain text may be any part of it."""
    if not (pattern := _folded(pattern).strip().removeprefix("./").removeprefix("**/")):
        return lambda path: True
    wild = re.compile(translate(pattern.replace("**/", "*")))

    def matches(path: str) -> object:
        path = _folded(path).replace(os.sep, "/")
        part = path if "/" in pattern else path.rpartition("/")[2]
        return pattern in part or wild.match(part)

    return matches


def _lines_holding(words: list[str], text: str) -> Iterator[tuple[int, str]]:
    lines = plain_ends(text).split("\n")
    for start in range(0, len(lines), _LINES_AT_ONCE):
        folded = _folded("\n".join(lines[start : start + _LINES_AT_ONCE]))
        if all(word in folded for word in words):
            for index, line in enumerate(folded.split("\n"), start):
                if all(word in line for word in words):
                    yield index + 1, lines[index]


def _part_holding(word: str, line: str) -> str:
    if len(line := line.strip()) <= ROW_WIDTH:
        return line
    step = ROW_WIDTH // 4
    starts = range(0, len(line), step)
    near = next((at for at in starts if word[:step] in _folded(line[at : at + 2 * step])), 0)
    start = max(near - step, 0)
    end = start + ROW_WIDTH
    return f"{'…' if start else ''}{line[start:end]}{'…' if end < len(line) else ''}"
