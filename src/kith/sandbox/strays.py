"""Taking back what a sandboxed command has left for another program to run later."""

import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from kith.sandbox import exact
from kith.sandbox.fence import Fence
from kith.sandbox.survey import Standing, Survey, walk


@dataclass
class Strays:
    set_aside: list[Path] = field(default_factory=list)
    put_back: list[Path] = field(default_factory=list)  # links, and both names of a renamed file
    stuck: list[Path] = field(default_factory=list)


@dataclass(frozen=True)
class Sweep:
    """Nothing is deleted, since the person may have made it while the command ran."""

    workspace: Path
    fence: Fence
    before: Survey
    standing: Standing
    shelf: Path | None  # where strays go. Without one, they stay under a name that means nothing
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
            # A key that a command makes is harmless. A start-up file or a program's folder is not.
            only_by_name = self.standing(path.name, path.name) == "denied"
            if standing and (path.name.startswith(".") or not only_by_name):
                yield path
            elif not standing:  # a folder that was closed, and so could hold anything
                with suppress(OSError):
                    if self._open_up(path):
                        yield from self._new_in(self._notable(path))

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
        # By way of the top folder, which no running command can swap for a link.
        inert = self.workspace / f".set-aside-{secrets.token_hex(4)}"
        exact.move(path, inert)
        strays.set_aside.append(path)
        if self.shelf:
            with suppress(OSError):
                place = self.shelf / secrets.token_hex(2) / path.name
                place.parent.mkdir(parents=True)
                shutil.move(inert, place)

    def _open_up(self, folder: Path) -> bool:
        """Whether it is a folder that its owner was shut out of. It is shut again at the end."""
        info = exact.look(folder)
        if not info or not stat.S_ISDIR(info.st_mode) or not ~info.st_mode & stat.S_IRWXU:
            return False
        exact.set_mode(folder, info.st_mode | stat.S_IRWXU)
        self._modes[folder] = info.st_mode
        return True
