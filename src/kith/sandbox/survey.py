"""One walk of a folder, which follows no link and notes what the sandbox and undo must know."""

import os
import re
import stat
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from kith.core.errors import TooLarge
from kith.sandbox import exact

Standing = Callable[[str, str], Literal["denied", "runs_later"] | None]

MOST_ENTRIES = 200_000
MOST_LOOKED_AT = 2_000_000  # with those in folders that are left out
DEEPEST = 100

# By name alone. A marker such as pyvenv.cfg could be put beside the person's files by a command.
HOLD_CODE = ("node_modules", ".venv", "site-packages", "__pycache__", ".tox", ".nox", ".git")
_LEFT_OUT = {
    *(*HOLD_CODE, ".mypy_cache", ".pytest_cache", ".ruff_cache", ".hypothesis"),
    *(".gradle", ".parcel-cache", ".turbo"),
}
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Stat(NamedTuple):
    mode: int
    size: int
    modified: int  # in nanoseconds, as is `touched`
    touched: int  # ctime, which no program can set
    inode: int

    @staticmethod
    def of(info: os.stat_result) -> "Stat":
        return Stat(info.st_mode, info.st_size, info.st_mtime_ns, info.st_ctime_ns, info.st_ino)


class Found(NamedTuple):
    """Ask `entry` before taking the next one. A closed folder is found again, without it."""

    path: str
    entry: os.DirEntry[str] | None
    standing: Literal["denied", "runs_later"] | None
    left_out: str  # the top-most folder, itself or above it, that is a repository's or rebuildable


@dataclass
class Survey:
    """Paths are absolute. `denied` and `runs_later` name only the top-most entries."""

    files: dict[str, Stat] = field(default_factory=dict)  # folders and links too
    denied: list[Path] = field(default_factory=list)  # with folders that cannot be looked into
    runs_later: list[Path] = field(default_factory=list)
    too_large: list[Path] = field(default_factory=list)  # or unreadable; `changing` fills it in
    passed_over: dict[str, int] = field(default_factory=dict)  # denied or left out, with inodes
    complete: bool = True
    since: int | None = None  # with this time, `stirred` gets what is left out and changed after it
    stirred: set[str] = field(default_factory=set)

    def add(self, path: exact.Where) -> Stat | None:
        """Note one entry, if it is there."""
        with suppress(OSError):
            if info := exact.look(path):
                self.files[str(path)] = Stat.of(info)
        return self.files.get(str(path))

    def add_all(self, top: Path, standing: Standing, *, leave_out: bool = True) -> None:
        """Note `top` and all that it holds. Past a limit, `complete` is False."""
        if not (info := self.add(top)) or not stat.S_ISDIR(info.mode):
            return
        for count, found in enumerate(walk(top, standing, leave_out=leave_out)):
            if count >= MOST_LOOKED_AT or len(self.files) > MOST_ENTRIES:
                self.complete = False
                return
            with suppress(OSError):  # it has just gone
                self._note(found)

    def check_complete(self, top: Path) -> None:
        if not self.complete:
            raise TooLarge(
                f"{printable(str(top))} holds more than {MOST_ENTRIES:,} files and folders, or "
                f"{MOST_LOOKED_AT:,} with those that can be rebuilt. Work in a smaller folder."
            )

    def _note(self, found: Found) -> None:
        path, entry = found.path, found.entry
        if found.standing:
            (self.denied if found.standing == "denied" else self.runs_later).append(Path(path))
        if found.left_out and entry and self.since and found.left_out not in self.stirred:
            self._check_stirred(found.left_out, entry, self.since)
        if found.left_out not in ("", path):
            return
        if not entry:
            self.files.pop(path, None)
            self.passed_over[path] = 0
        elif found.left_out or found.standing == "denied":
            self.passed_over[path] = entry.inode()
        else:
            self.files[path] = Stat.of(entry.stat(follow_symlinks=False))

    def _check_stirred(self, folder: str, entry: os.DirEntry[str], since: int) -> None:
        if folder.endswith(HOLD_CODE) and entry.stat(follow_symlinks=False).st_ctime_ns >= since:
            self.stirred.add(folder)


def walk(
    top: Path, standing: Standing, *, leave_out: bool = True, search_left_out: bool = True
) -> Iterator[Found]:
    """Everything under `top`, the nearest first. A denied folder is not entered.

    A folder that cannot be looked into counts as denied, since it could hold anything.
    """
    folders = deque([(str(top), 0, "", False)])
    while folders:
        folder, depth, in_left_out, in_runs_later = folders.popleft()
        start = folder.rstrip(os.sep) + os.sep
        try:
            if depth > DEEPEST:
                raise PermissionError
            with exact.listing(folder) as entries:
                for entry in entries:
                    path, is_folder = start + entry.name, entry.is_dir(follow_symlinks=False)
                    stands = standing(path, entry.name)
                    # Git looks into a repository wherever it lies, a cache included.
                    is_idle = in_left_out and entry.name.casefold() != ".git"
                    if stands == "runs_later" and (in_runs_later or is_idle):
                        stands = None
                    starts_out = leave_out and is_folder and entry.name in _LEFT_OUT
                    out = in_left_out or (path if starts_out else "")
                    yield Found(path, entry, stands, out)
                    if is_folder and stands != "denied" and (search_left_out or not out):
                        folders.append((path, depth + 1, out, in_runs_later or bool(stands)))
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            yield Found(folder, None, "denied", in_left_out)


def printable(name: str) -> str:
    """A name on one line. Bytes that are not UTF-8 could be neither stored nor shown."""
    return _UNPRINTABLE.sub(lambda odd: ascii(odd[0])[1:-1], name)
