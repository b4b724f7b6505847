"""Changing the person's files so that the change can be undone."""

import asyncio
import secrets
import stat
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from kith.agent.space import Space
from kith.agent.turn import Turn
from kith.core.cards import Changes, FileChange
from kith.core.errors import KithError
from kith.gate.places import Places
from kith.sandbox import undo_store
from kith.sandbox.survey import Survey, printable
from kith.sandbox.undo_restore import Restore
from kith.sandbox.undo_snapshot import Snapshot
from kith.sandbox.undo_store import Move, Point, Store
from kith.store.database import Database

T = TypeVar("T")
MOST_ON_A_CARD = 100


@dataclass
class Change:
    """`before.too_large` have no copy, so they must be kept from changing.

    The rest is filled in when the block ends, however it ends. If the block left more files than
    a survey takes, `after.complete` is False, and undo may leave some of the new ones.
    """

    before: Survey
    after: Survey
    is_by_others: Callable[[Path], bool]
    point: str | None = None
    card: Changes | None = None
    without_undo: Sequence[str] = ()  # on the card, but rebuilt rather than kept
    # Set by a block whose leavings must be tidied before they count. It says if it changed any.
    clear_up: Callable[[Survey], bool] = lambda after: False
    moved: Move | None = None  # set by a block that moves something whole, which needs no copy
    in_background: bool = False  # set by a block that the person did not wait for


@asynccontextmanager
async def changing(
    turn: Turn, paths: Sequence[Path] | None = None, is_stopped: Callable[[], bool] = bool
) -> AsyncIterator[Change]:
    """Make an undo point of what the block does to `paths`, or else to the whole workspace.

    The first copy of a workspace can take long, and is given up once `is_stopped`.
    """
    points, places = turn.space.kept(_Points), turn.places
    snapshot = Snapshot(places.workspace, paths, places.standing)

    async def end() -> None:
        if await asyncio.to_thread(lambda: change.clear_up(snapshot.look_again())):
            await asyncio.to_thread(snapshot.look_again)
        await points.run(finish)

    def finish(store: Store) -> None:
        point = snapshot.compare(store, change.moved)
        change.after, point.doubtful = snapshot.after, change.in_background
        if paths is not None:  # these are known to be no running job's doing
            for other in points.under_way - {snapshot}:
                other.by_others |= {path: change.after.files.get(path) for path in point.files}
        if point.files or point.moves:
            store.add(name := secrets.token_hex(8), point)
            change.point, change.card = name, card_of(point, places)
        if found := sorted(snapshot.uncopied(), key=lambda each: each[1] == "created"):
            uncopied = [FileChange(path=shown(places, path), change=how) for path, how in found]
            card = change.card or Changes(files=[])
            more = card.more + len(uncopied[MOST_ON_A_CARD:])
            change.card = Changes(files=uncopied[:MOST_ON_A_CARD] + card.files, more=more)
            change.without_undo = [file.path for file in uncopied]
        points.tidy(store, sweep=snapshot.outdated_copies)

    points.under_way.add(snapshot)
    try:
        await points.run(lambda store: snapshot.take(store, is_stopped))
        change = Change(snapshot.before, snapshot.before, snapshot.is_by_others)
        try:
            yield change
        finally:
            await to_the_end(asyncio.ensure_future(end()))
    finally:
        points.under_way.discard(snapshot)


async def put_back(space: Space, point: str, anyway: bool) -> str:
    """Undo a point, and give the one that redoes it. Raises Conflict if a file changed since."""
    points = space.kept(_Points)

    def work(store: Store) -> str:
        places = Places.of(space.config)  # for names only: a point holds its files' full paths
        restore = Restore(store, places.standing, lambda path: shown(places, path))
        try:
            redo = restore.put_back(store.get(point), anyway)
        except OSError as error:
            raise KithError(
                f"The files cannot be looked at: {error.strerror}. Fix that and undo again."
            ) from error
        points.tidy(store, sweep=False)
        return redo

    return await points.run(work)


async def to_the_end(work: "asyncio.Future[T]") -> T:
    """Wait for work that cannot be called off. A cancellation takes effect once it is over."""
    cancelled = None
    while not work.done():
        try:
            await asyncio.wait([work])
        except asyncio.CancelledError as error:
            cancelled = error
    if cancelled:
        raise cancelled from work.exception()
    return work.result()


def shown(places: Places, path: str | Path) -> str:
    return printable(places.shown(Path(path)))


def card_of(point: Point, places: Places) -> Changes:
    """A folder is listed only if nothing in it is."""
    paths = [*point.files, *(path for move in point.moves for path in (move.path, move.to))]
    holders = {str(Path(path).parent) for path in paths}
    listed = [
        (path, old, new)
        for path, (old, new) in point.files.items()
        if path not in holders or any(s and not stat.S_ISDIR(s.mode) for s in (old, new))
    ]
    files = [
        FileChange(path=shown(places, move.path), change="moved", to=shown(places, move.to))
        for move in point.moves[:MOST_ON_A_CARD]
    ]
    files += [
        FileChange(
            path=shown(places, path),
            change="changed" if old and new else "deleted" if old else "created",
        )
        for path, old, new in listed[: MOST_ON_A_CARD - len(files)]
    ]
    return Changes(files=files, more=len(listed) + len(point.moves) - len(files))


class _Points:
    """One person's undo points. All work on them takes turns on their database's thread."""

    def __init__(self, space: Space) -> None:
        self._path = space.db.path.with_name("undo.db")
        self._db: Database | None = None
        self.under_way: set[Snapshot] = set()

    async def run(self, work: Callable[[Store], T]) -> T:
        db = self._db = self._db or Database(self._path)
        await db.run(undo_store.prepare)
        await db.require(undo_store.SCHEMA)
        return await db.write(lambda connection: work(Store(connection)))

    def tidy(self, store: Store, *, sweep: bool) -> None:
        if store.prune() or sweep:
            store.sweep(copy for each in self.under_way.copy() for copy in each.contents)

    async def stop(self) -> None:
        if self._db and not self.under_way:  # a job that is being stopped still makes its point
            db, self._db = self._db, None
            await db.close()
