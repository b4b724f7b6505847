"""Plans to move or delete a file, a link or a whole folder."""

import errno
import hashlib
import os
import stat
from pathlib import Path

from kith.agent.turn import Turn
from kith.agent.workspace import Change, card_of, shown
from kith.core.audience import Effect
from kith.core.errors import KithError, NotAllowed
from kith.features.files.plans import Plan
from kith.features.files.text import explained, missing
from kith.gate.places import Places
from kith.sandbox import exact
from kith.sandbox.survey import Survey
from kith.sandbox.undo_snapshot import check_can_keep, mark_of
from kith.sandbox.undo_store import Move, Point, State


def effect_on(path: Path, places: Places) -> Effect:
    """The gate sees a folder's name only, so this weighs what the folder holds."""
    if places.own_code.is_relative_to(path):
        return Effect.CRITICAL
    if path == places.workspace or not places.in_workspace(path) or places.is_denied(path):
        return Effect.EDIT  # it is refused or asked about, whatever it holds
    return Effect.REACH if _all_in(path, places).runs_later else Effect.EDIT


def plan_move(turn: Turn, path: Path, to: Path) -> Plan:
    places, found = turn.places, _checked(turn, path)
    with explained(f"{shown(places, to):.200} cannot be used"):
        there = exact.look(to)
        as_folder = str(turn.step.arguments["to"]).endswith(("/", os.sep))
        if stat.S_ISDIR(there.st_mode) if there else as_folder or to == places.workspace:
            there = exact.look(to := to / path.name)
    name, new_name = shown(places, path), shown(places, to)
    if there:
        raise KithError(f"{new_name} already exists, and a move never replaces. Pick another name.")
    if to.is_relative_to(path):
        raise KithError(f"{name} cannot be moved into itself. Pick another folder.")
    _check_arrival(places, found, path, to)

    def work(change: Change) -> None:
        with explained(f"{name} cannot be moved to {new_name:.200}"):
            try:
                exact.move(path, to)
            except OSError as error:
                if error.errno == errno.EXDEV:
                    raise KithError(
                        f"{new_name} is on another drive. Move {name} there in your file manager."
                    ) from None
                raise
        change.moved = Move(str(path), str(to), mark_of(to, places.standing))

    card = card_of(Point(moves=[Move(str(path), str(to))]), places)
    question = f"Move {name} to {new_name}?{_warning(places, found)}"
    return Plan(question, card, _basis(found), to, work, f"Moved {name} to {new_name}")


def plan_delete(turn: Turn, path: Path) -> Plan:
    places, found = turn.places, _checked(turn, path)
    check_can_keep(found)
    name = shown(places, path)

    def work(change: Change) -> None:
        with explained(f"{name} cannot be deleted"):
            for each in sorted(found.files.keys() & change.before.files.keys(), reverse=True):
                exact.remove(each)

    gone = Point({each: (State(found.files[each].mode), None) for each in sorted(found.files)})
    question = f"Delete {name}?{_warning(places, found)}"
    return Plan(question, card_of(gone, places), _basis(found), path, work, f"Deleted {name}")


def _all_in(path: Path, places: Places) -> Survey:
    found = Survey()
    found.add_all(path, places.standing, leave_out=False)
    return found


def _checked(turn: Turn, path: Path) -> Survey:
    places = turn.places
    if places.workspace.is_relative_to(path):
        raise NotAllowed("Kith never moves or deletes the workspace. Name something in it.")
    if not (found := _all_in(path, places)).files and not found.denied:
        raise missing(path, places)
    found.check_complete(path)
    if found.denied:
        raise NotAllowed(
            f"This would take {shown(places, found.denied[0])} with it, which Kith may not open. "
            "Do it yourself, in your file manager."
        )
    if found.runs_later and turn.step.decision and turn.step.decision.effect is Effect.EDIT:
        raise KithError(f"What {shown(places, path)} holds has just changed. Try again.")
    return found


def _check_arrival(places: Places, found: Survey, path: Path, to: Path) -> None:
    """The gate judged the names. A name can also be special in just the place that it lands in."""
    for old in found.files:
        new = str(to) + old.removeprefix(str(path))
        if places.standing(new, new.rpartition(os.sep)[2]) == "denied":
            raise NotAllowed(
                f"{shown(places, new)} is a place for keys or logins. Kith never writes there."
            )


def _warning(places: Places, found: Survey) -> str:
    if not found.runs_later:
        return ""
    return f" It holds {shown(places, min(found.runs_later))}, which programs take as instructions."


def _basis(found: Survey) -> str:
    return hashlib.sha256(ascii(sorted(found.files.items())).encode()).hexdigest()
