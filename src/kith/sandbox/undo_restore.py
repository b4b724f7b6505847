"""Putting files back as a point found them. What that replaces goes into a new point."""

import errno
import secrets
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from kith.core.errors import Conflict, KithError
from kith.sandbox import exact
from kith.sandbox.survey import Standing, Stat, Survey
from kith.sandbox.undo_snapshot import is_same, mark_of, state_of
from kith.sandbox.undo_store import Move, Point, State, Store

MOST_NAMED = 5
_NEW_FOLDER = State(stat.S_IFDIR | 0o755)


class Restore:
    def __init__(self, store: Store, standing: Standing, shown: Callable[[str], str]) -> None:
        self._store, self._standing, self._shown = store, standing, shown
        self._changed_since: list[str] = []

    def put_back(self, point: Point, anyway: bool) -> str:
        """Gives the name of the point that reverses this."""
        with _opened_up(point) as modes:
            reverse = Point(self._files_back(point, modes), self._moves_back(point))
            if self._changed_since and not anyway:
                raise self._conflict(self._changed_since, "changed since")
            if point.doubtful and reverse.files and not anyway:
                why = "changed while this ran in the background, perhaps by your own hand"
                raise self._conflict(list(reverse.files), why)
            self._store.add(name := secrets.token_hex(8), reverse)
            self._store.settle()

            done: list[Move] = []
            try:
                for move in reverse.moves:
                    exact.move(move.path, move.to)
                    done.append(move)
                self._write({path: new for path, (_, new) in reverse.files.items()}, modes)
            except OSError as error:
                with suppress(OSError):
                    for move in reversed(done):
                        exact.move(move.to, move.path)
                    self._write({path: old for path, (old, _) in reverse.files.items()}, modes)
                raise KithError(
                    f"The files cannot be put back: {error.strerror}. Fix that and undo again."
                ) from error
        return name

    def _files_back(
        self, point: Point, modes: Mapping[str, int]
    ) -> dict[str, tuple[State | None, State | None]]:
        wanted = {path: old for path, (old, _) in point.files.items()}
        expected = {path: new for path, (_, new) in point.files.items()}
        for folder in _folders_above([path for path, old in wanted.items() if old]):
            if not _is_folder(wanted.get(folder) or self._now(folder, modes)):
                wanted[folder] = _NEW_FOLDER
        for path, old in list(wanted.items()):
            if old and not _is_folder(old):
                wanted |= dict.fromkeys(self._inside(path))

        changes = {}
        for path, old in wanted.items():
            if not is_same(now := self._now(path, modes), old):
                changes[path] = (now, old)
                if not is_same(now, expected.get(path)):
                    self._changed_since.append(path)
        return changes

    def _moves_back(self, point: Point) -> list[Move]:
        moves, freed = [], set()
        for path, to, mark in reversed(point.moves):
            if not exact.look(to):
                raise KithError(f"{self._shown(to)} is no longer there. Put it back first.")
            now = mark and mark_of(Path(to), self._standing)
            if now != mark:
                self._changed_since.append(to)
            if path not in freed and exact.look(path):
                self._changed_since.append(path)
                moves.append(Move(path, _free_name(Path(path))))
            moves.append(Move(to, path, now))
            freed.add(to)
        return moves

    def _now(self, path: str, modes: Mapping[str, int]) -> State | None:
        if not (info := exact.look(path)):
            return None
        found = Stat.of(info)._replace(mode=modes.get(path, info.st_mode))
        state = state_of(self._store, path, found, keep=True, any_size=True)
        if state.content is None:
            raise KithError(
                f"{self._shown(path)} cannot be read, so undoing would lose it. "
                "Change its permissions first."
            )
        return state

    def _inside(self, path: str) -> set[str]:
        """What is in a folder that stands where a file belongs."""
        found = Survey()
        found.add_all(Path(path), self._standing, leave_out=False)
        if found.denied or not found.complete:
            raise KithError(f"The folder {self._shown(path)} is in the way. Move it first.")
        return found.files.keys() - {path}

    def _write(self, states: Mapping[str, State | None], modes: dict[str, int]) -> None:
        """Folders get their modes last, through `modes`, since one may be read-only."""
        for path in sorted(states, reverse=True):
            state, info = states[path], exact.look(path)
            if info and (not state or _is_folder(state) != stat.S_ISDIR(info.st_mode)):
                try:
                    exact.remove(path)
                    modes.pop(path, None)
                except OSError as error:  # a folder stays if it holds what the point never knew
                    if state or error.errno != errno.ENOTEMPTY:
                        raise
        for path in sorted(states):
            if not (state := states[path]) or state.content is None:
                continue
            modes.pop(path, None)
            if stat.S_ISDIR(state.mode):
                exact.make_folder(path)
                modes[path] = state.mode
            elif stat.S_ISLNK(state.mode):
                exact.make_link(path, state.content)
            elif stat.S_ISREG(state.mode):
                exact.replace(path, self._store.pieces(state.content), state.mode, state.modified)

    def _conflict(self, paths: list[str], why: str) -> Conflict:
        names = [self._shown(path) for path in sorted(paths)]
        more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
        have = "have" if len(names) > 1 else "has"
        return Conflict(
            f"{', '.join(names[:MOST_NAMED])}{more} {have} {why}. "
            "If you undo anyway, Redo brings the newer work back."
        )


@contextmanager
def _opened_up(point: Point) -> Iterator[dict[str, int]]:
    """Lets Kith into the point's files and folders for a while. Gives the modes they end with."""
    modes: dict[str, int] = {}
    paths = [*point.files, *(path for move in point.moves for path in (move.path, move.to))]
    for path in sorted({*point.files, *(str(Path(path).parent) for path in paths)}):
        with suppress(OSError):
            mode = info.st_mode if (info := exact.look(path)) else 0
            needed = 0o700 if stat.S_ISDIR(mode) else 0o400 if stat.S_ISREG(mode) else 0
            if mode & needed != needed:
                exact.set_mode(path, mode | needed)
                modes[path] = mode
    try:
        yield modes
    finally:
        for path in sorted(modes, reverse=True):
            with suppress(OSError):
                exact.set_mode(path, modes[path])


def _folders_above(paths: list[str]) -> set[str]:
    nearest = {Path(path).parent for path in paths}
    return {str(folder) for near in nearest for folder in (near, *near.parents)}


def _is_folder(state: State | None) -> bool:
    return state is not None and stat.S_ISDIR(state.mode)


def _free_name(path: Path) -> str:
    names = (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(2))
    return next(str(name) for name in names if not exact.look(name))
