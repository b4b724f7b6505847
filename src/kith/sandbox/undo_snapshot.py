"""Keeping files as they are before a change, and working out afterwards what it did."""

import hashlib
import os
import stat
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from kith.core.errors import KithError, TooLarge
from kith.sandbox import exact, undo_store
from kith.sandbox.survey import HOLD_CODE, Standing, Stat, Survey, printable
from kith.sandbox.undo_store import Known, Move, Point, State, Store

LARGEST_KEPT = 100_000_000
MOST_SPARED = 500  # each is a mount in the sandbox
SETTLED_AFTER = 2 * 10**9  # the coarsest clock of a file system, in nanoseconds


class Snapshot:
    """Of a whole folder, or of exactly some `paths`, in which nothing is left out."""

    def __init__(self, top: Path, paths: Sequence[Path] | None, standing: Standing) -> None:
        self._top, self._paths, self._standing = top, paths, standing
        self._began = 0
        self._states: dict[str, State] = {}
        self.before = self.after = Survey()
        self.outdated_copies = False
        self.by_others: dict[str, Stat | None] = {}  # as other steps left them in the meantime

    @property
    def contents(self) -> list[str]:
        return [state.content for state in self._states.values() if state.content]

    def take(self, store: Store, is_stopped: Callable[[], bool]) -> None:
        self._began = time.time_ns()
        self.before = self._survey(Survey())
        self.before.check_complete(self._paths[0] if self._paths else self._top)
        if self._paths is not None:
            check_can_keep(self.before)
        spared = _without_room(self.before)

        known = store.known(self._top) if self._paths is None else {}
        fresh: dict[bytes, Known] = {}
        for path, info in self.before.files.items():
            key, stamp = (
                os.fsencode(path),
                f"{info.size} {info.modified} {info.touched} {info.inode}",
            )
            if is_stopped():
                raise KithError("It was stopped before it began.")
            if path in spared:
                self._states[path] = State(info.mode, None, info.size, info.modified)
                self.before.too_large.append(Path(path))
                continue
            last = known.pop(key, None)
            if last and last.stamp == stamp:
                self._states[path] = State(info.mode, last.content, info.size, info.modified)
                continue
            state = self._states[path] = state_of(store, path, info, keep=True)
            if state.content is None and self._paths is not None:
                raise KithError(
                    f"{printable(path)} cannot be read, so this could not be undone. "
                    "Change its permissions first."
                )
            if state.content is None:
                self.before.too_large.append(Path(path))
            elif stat.S_ISREG(info.mode):
                fresh[key] = Known(stamp if self._is_settled(info) else "", state.content)
            if last and key not in fresh:
                known[key] = last
            self.outdated_copies |= bool(last and last.content != state.content)
        if self._paths is None:
            store.know(self._top, fresh, gone=known)
            self.outdated_copies |= bool(known)

    def look_again(self) -> Survey:
        self.after = self._survey(Survey(since=self._began))
        return self.after

    def compare(self, store: Store, whole: Move | None) -> Point:
        """With what `look_again` last found."""
        before, after = self.before, self.after
        for path in before.files.keys() - after.files.keys():
            after.add(path)  # it may only be out of the walk's sight

        point = Point(moves=[whole] if whole else self._carried_along())
        arrived = [path for path in before.passed_over if path in after.files]
        not_new = tuple(path + os.sep for path in (*arrived, *(move.to for move in point.moves)))
        suspects = [
            path
            for path, was in before.files.items()
            if was != after.files.get(path) or not self._is_settled(was)
        ]
        for path in sorted([*suspects, *(after.files.keys() - before.files.keys())]):
            old, now = self._states.get(path), after.files.get(path)
            if old.content is None if old else (path + os.sep).startswith(not_new):
                continue  # there is no copy to go back to
            if path in self.by_others and self.by_others[path] == now:
                continue
            if not is_same(old, new := now and state_of(store, path, now, keep=False)):
                point.files[path] = (old, new)
        return point

    def is_by_others(self, top: Path) -> bool:
        """Whether this, with all that it holds, is as other steps left it."""
        found = Survey()
        found.add_all(top, self._standing, leave_out=False)
        return not found.denied and found.files.items() <= self.by_others.items()

    def uncopied(self) -> Iterator[tuple[str, Literal["created", "changed", "deleted"]]]:
        """Folders of code and denied files have no copy. They must at least be seen to change."""
        before, after = self.before.passed_over, self.after.passed_over
        for path in sorted(self.after.stirred):
            yield path, "changed" if path in before else "created"
        for path in map(str, sorted({*self.after.denied} - {*self.before.denied})):
            yield path, "created"
        for path in sorted(before.keys() - after.keys()):
            if path.endswith(HOLD_CODE):
                yield path, "deleted"

    def _survey(self, found: Survey) -> Survey:
        if self._paths is None:
            found.add_all(self._top, self._standing)
        for path in self._paths or ():
            found.add_all(path, self._standing, leave_out=False)
            for folder in path.parents:  # a write may add them
                found.add(folder)
        return found

    def _is_settled(self, info: Stat) -> bool:
        """Otherwise a write in the same tick of the clock would leave the stat data as it is."""
        return max(info.touched, info.modified) < self._began - SETTLED_AFTER

    def _carried_along(self) -> list[Move]:
        """What has no copy, such as .git, and went with a folder that was moved."""
        before, after = self.before, self.after
        uncopied = before.passed_over | {
            str(p): before.files[str(p)].inode for p in before.too_large
        }
        gone = {
            (inode, Path(path).name): path
            for path, inode in uncopied.items()
            if path not in after.passed_over and path not in after.files
        }
        if not gone:
            return []
        now = after.passed_over | {path: info.inode for path, info in after.files.items()}
        return [
            Move(origin, path)
            for path, inode in now.items()
            if path not in uncopied and (origin := gone.get((inode, Path(path).name)))
        ]


def check_can_keep(found: Survey) -> None:
    sizes = _sizes(found)
    if large := [path for path, size in sizes.items() if size > LARGEST_KEPT]:
        raise TooLarge(
            f"{printable(large[0])} is larger than {LARGEST_KEPT // 10**6} MB, so this could not "
            "be undone. Do it yourself, in your file manager."
        )
    if sum(sizes.values()) > undo_store.MOST_BYTES:
        raise _too_much(sizes)


def _without_room(found: Survey) -> set[str]:
    """The largest files, until the others fit in what is kept."""
    sizes = {path: size for path, size in _sizes(found).items() if size <= LARGEST_KEPT}
    excess, spared = sum(sizes.values()) - undo_store.MOST_BYTES, set[str]()
    for path in sorted(sizes, key=sizes.__getitem__, reverse=True) if excess > 0 else ():
        if len(spared) == MOST_SPARED:
            raise _too_much(sizes)
        spared.add(path)
        if (excess := excess - sizes[path]) <= 0:
            break
    return spared


def _sizes(found: Survey) -> dict[str, int]:
    return {path: info.size for path, info in found.files.items() if stat.S_ISREG(info.mode)}


def _too_much(sizes: dict[str, int]) -> TooLarge:
    return TooLarge(
        f"These files take {sum(sizes.values()) / 10**9:.2f} GB, and Kith keeps at most "
        f"{undo_store.MOST_BYTES // 10**9} GB to undo a change. Move the large ones away."
    )


def state_of(store: Store, path: str, info: Stat, *, keep: bool, any_size: bool = False) -> State:
    try:
        if stat.S_ISLNK(info.mode):
            return State(stat.S_IFLNK, exact.link_target(path))
        if not stat.S_ISREG(info.mode):
            return State(info.mode)
        fits = any_size or info.size <= LARGEST_KEPT
        content = store.content_of(path, keep=keep) if fits else None
    except OSError:
        content = None
    return State(info.mode, content, info.size, info.modified)


def is_same(one: State | None, other: State | None) -> bool:
    if not one or not other:
        return one is other
    if one.content is None or other.content is None:
        return (one.mode, one.size, one.modified) == (other.mode, other.size, other.modified)
    return (one.mode, one.content) == (other.mode, other.content)


def mark_of(path: Path, standing: Standing) -> str:
    """Changes when a file at or under `path` does, but not when `path` is moved."""
    found = Survey()
    found.add_all(path, standing)
    rows = [
        (name.removeprefix(str(path)), info.size, info.modified if stat.S_ISREG(info.mode) else 0)
        for name, info in found.files.items()
        if not stat.S_ISDIR(info.mode)
    ]
    return hashlib.sha256(ascii(sorted(rows)).encode()).hexdigest()
