"""Taking back what a sandboxed command has left for another program to run later."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from kith.sandbox import exact, repository
from kith.sandbox.fence import Fence
from kith.sandbox.survey import Standing, Survey, walk

UNCHECKED = ".unchecked"


@dataclass
class Strays:
    set_aside: list[Path] = field(default_factory=list)
    put_back: list[Path] = field(default_factory=list)  # links, and both names of a renamed file
    stuck: list[Path] = field(default_factory=list)


@dataclass(frozen=True)
class Sweep:
    """A stray is only renamed, since the person may have made it while the command ran."""

    workspace: Path
    fence: Fence
    before: Survey
    standing: Standing
    user: Path
    is_approved: Callable[[Path], bool]  # it is as another step, which had a yes, left it
    _modes: dict[Path, int] = field(default_factory=dict)

    def run(self, after: Survey) -> Strays:
        strays = Strays()

        def attempt(work: Callable[[Path, Strays], None], path: Path) -> None:
            try:
                work(path, strays)
            except OSError:
                strays.stuck.append(path)

        for link in self.fence.links:
            attempt(self._restore_link, link)
        notable = (
            [*after.runs_later, *after.denied] if after.complete else self._notable(self.workspace)
        )
        for path in [*self._new_in(notable), *self.fence.absent]:
            attempt(self._take_back, path)
        for folder in sorted(self._modes, reverse=True):
            with suppress(OSError):
                exact.set_mode(folder, self._modes[folder])
        return strays

    def _notable(self, top: Path) -> list[Path]:
        """With no limit, or a command could hide a file behind more than a survey takes."""
        return [Path(found.path) for found in walk(top, self.standing) if found.standing]

    def _new_in(self, notable: list[Path]) -> Iterator[Path]:
        known = {*self.before.denied, *self.before.runs_later}
        for path in notable:
            if path in known:
                continue
            standing = self.standing(str(path), path.name)
            if standing and self._could_run(path, standing) and not self.is_approved(path):
                yield path
            elif standing != "runs_later":  # a denied or closed folder could hold anything
                with suppress(OSError):
                    if self._open_up(path) or (standing and self._is_folder(path)):
                        inside = [each for each in self._notable(path) if each != path]
                        yield from self._new_in(inside)

    @staticmethod
    def _is_folder(path: Path) -> bool:
        return bool((info := exact.look(path)) and stat.S_ISDIR(info.st_mode))

    def _could_run(self, path: Path, standing: str) -> bool:
        if standing == "runs_later":
            return not (path.name == ".git" and repository.is_inert(path))
        # A key or a .env that a command makes is harmless. One in a program's own place is not.
        by_place = path.parent == self.user or self.standing(path.name, path.name) != "denied"
        return by_place or path.name == ".envrc"

    def _restore_link(self, link: Path, strays: Strays) -> None:
        target = self.fence.links[link]
        info = exact.look(link)
        if info and stat.S_ISLNK(info.st_mode) and Path(exact.link_target(link)) == target:
            return
        if info:
            self._set_aside(link, strays)
        self._open_up(link.parent)
        exact.make_link(link, str(target))
        strays.put_back.append(link)

    def _take_back(self, path: Path, strays: Strays) -> None:
        if not (info := exact.look(path)) or (info.st_ino, path.name) in self.fence.inodes:
            return  # gone, or protected all along and moved by the person
        if (origin := self._origin(info)) and not exact.look(origin):
            self._open_up(path.parent)
            exact.move(path, origin)
            strays.put_back += [path, origin]
        else:
            self._set_aside(path, strays)

    def _origin(self, info: os.stat_result) -> Path | None:
        """The name that it had before. An inode alone proves nothing, as they are reused."""
        for name, was in self.before.files.items():
            if (was.inode, was.modified) == (info.st_ino, info.st_mtime_ns):
                path = Path(name)
                return None if self.standing(name, path.name) else path
        return None

    def _set_aside(self, path: Path, strays: Strays) -> None:
        self._open_up(path.parent)
        self._open_up(path)
        names = (f"{path}{UNCHECKED}{f'-{n}' if n > 1 else ''}" for n in count(1))
        exact.move(path, inert := Path(next(name for name in names if not exact.look(name))))
        strays.set_aside.append(path)
        for inner in list(self._new_in(self._notable(inert))):
            self._set_aside(inner, strays)

    def _open_up(self, folder: Path) -> bool:
        """Whether it is a folder that its owner was shut out of. It is shut again at the end."""
        info = exact.look(folder)
        if not info or not stat.S_ISDIR(info.st_mode) or not ~info.st_mode & stat.S_IRWXU:
            return False
        exact.set_mode(folder, info.st_mode | stat.S_IRWXU)
        self._modes[folder] = info.st_mode
        return True
