"""Fitting the sandbox to the person's places before a command, and clearing up after it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from kith.agent.folders import check_still_there
from kith.agent.turn import Turn
from kith.agent.workspace import Change, shown
from kith.core.errors import NotAllowed
from kith.gate.places import Places
from kith.sandbox.fence import Fence, bare_view, fence_in
from kith.sandbox.launch import View
from kith.sandbox.strays import UNCHECKED, Sweep
from kith.sandbox.survey import Survey

MOST_NAMED = 10


class Fences:
    """Those of the commands that are running in any workspace."""

    def __init__(self) -> None:
        self._standing: dict[int, Fence] = {}
        self._building = asyncio.Lock()

    @asynccontextmanager
    async def put_up(self, turn: Turn, found: Survey) -> AsyncIterator[Fence]:
        async with self._building:
            workspace, others = turn.places.workspace, list(self._standing.values())
            await asyncio.to_thread(check_still_there, workspace)  # it may have waited a while
            fence = await asyncio.to_thread(
                lambda: fence_in(workspace, found, view_for(turn), others)
            )
            self._standing[id(fence)] = fence
        try:
            yield fence
        finally:
            del self._standing[id(fence)]


def prepare(places: Places) -> None:
    if places.is_denied(places.workspace):
        raise NotAllowed(
            "The workspace is a place that Kith never opens. "
            "Pick another on the project's page, or with: kith config set workspace FOLDER"
        )
    check_still_there(places.workspace)
    places.workspace.mkdir(parents=True, exist_ok=True)


def view_for(turn: Turn) -> View:
    places = turn.places
    denied = map(Path, places.denied_paths)
    return bare_view({places.user, *denied})


def sweep(places: Places, fence: Fence, change: Change, after: Survey) -> list[str]:
    """Take back what would run later, and say so."""
    strays = Sweep(
        places.workspace, fence, change.before, places.standing, places.user, change.is_by_others
    ).run(after)

    def named(paths: Iterable[Path]) -> str:
        names = sorted({shown(places, path) for path in paths})
        return ", ".join(names[:MOST_NAMED]) + (" and more" if names[MOST_NAMED:] else "")

    notes = []
    if strays.set_aside:
        notes.append(
            f"{named(strays.set_aside)} appeared while it ran. Other programs take such files as "
            f"orders, so Kith added {UNCHECKED} to each name. Look one over, then rename it."
        )
    if strays.put_back:
        notes.append(f"Kith put {named(strays.put_back)} back, as programs take orders from there.")
    if strays.stuck:
        notes.append(f"Kith could not take back {named(strays.stuck)}, which may run later.")
    if not after.complete:
        notes.append("It made too many files for Kith to undo them all.")
    return notes
