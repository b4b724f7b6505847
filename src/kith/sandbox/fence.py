"""Deciding what a sandbox shows: the workspace, less all that a command must not read or change."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kith.core.errors import Conflict, TooLarge
from kith.sandbox.languages import installations
from kith.sandbox.launch import HOMEBREW, SYSTEM, Access, View
from kith.sandbox.survey import Survey, printable

MOST_PROTECTED = 1000  # with their folders. Each is a mount, and each mount is slower than the last
MOST_LINKS = 40  # as many as Linux follows


@dataclass
class Fence:
    """Nothing can be mounted on a link or on nothing, so those are checked afterwards."""

    view: View
    links: dict[Path, Path] = field(default_factory=dict)  # each with its target
    absent: list[Path] = field(default_factory=list)  # where such a link leads
    inodes: set[tuple[int, str]] = field(default_factory=set)  # of what is protected, with names


def bare_view(private: Iterable[Path]) -> View:
    """The languages, and none of the `private` places even where a shown folder holds one."""
    shown, programs = installations()
    paths: dict[Path, Access] = dict.fromkeys(shown, "read")
    visible = dict.fromkeys([*map(Path, (*SYSTEM, HOMEBREW)), *shown], True)
    for path in sorted(private):
        nearest = next((above for above in path.parents if above in visible), None)
        if nearest and visible[nearest] and os.path.exists(path) and not path.is_symlink():  # noqa: PTH110
            paths[path], visible[path] = "hidden", False
    return View(None, paths, programs)


def fence_in(workspace: Path, found: Survey, bare: View, others: Sequence[Fence]) -> Fence:
    """`others` are the fences of the commands that are already running there."""
    fence = Fence(bare)
    wanted: dict[Path, Access] = {}
    # A running command can write to those that came after it began, whatever is done here.
    large = [p for p in found.too_large if all(p in other.view.paths for other in others)]
    later = [*found.runs_later, *large, *_what_kith_runs(workspace, bare)]
    wanted |= dict.fromkeys(_real(later, workspace, fence), "read")
    wanted |= dict.fromkeys(_real(found.denied, workspace, fence), "hidden")

    second_names: dict[int, Access] = {}
    for path, access in wanted.items():
        info = path.lstat()
        fence.inodes.add((info.st_ino, path.name))
        if info.st_nlink > 1 and not path.is_dir():
            second_names[info.st_ino] = access
    for name, each in found.files.items() if second_names else ():
        if each.inode in second_names and wanted.get(Path(name)) != "hidden":
            wanted |= dict.fromkeys(_real([Path(name)], workspace, fence), second_names[each.inode])

    paths = _with_folders_held(workspace, wanted, fence.links)
    if len(paths) > MOST_PROTECTED:
        raise TooLarge(
            f"The workspace has more than {MOST_PROTECTED:,} keys, repositories and other things "
            "to protect from a command. Work in a smaller folder."
        )
    _check_nothing_can_move(workspace, [*paths, *fence.links], others)
    outside = {path: a for path, a in bare.paths.items() if not path.is_relative_to(workspace)}
    fence.view = View(workspace, outside | paths, bare.programs)
    return fence


def _what_kith_runs(workspace: Path, bare: View) -> Iterator[Path]:
    """A workspace can hold Kith's own Python, or a folder in which it looks for programs."""
    for name in (
        sys.prefix,
        sys.base_prefix,
        *sys.path,
        *os.get_exec_path(),
        *map(str, bare.paths),
    ):
        if workspace in (path := Path(name)).parents:
            yield path


def _real(paths: Iterable[Path], workspace: Path, fence: Fence) -> Iterator[Path]:
    """Where these lead within the workspace. The links on the way are noted in `fence`."""
    for path in paths:
        for _ in range(MOST_LINKS):
            link = next((p for p in (*reversed(path.parents), path) if os.path.islink(p)), None)  # noqa: PTH114
            if not link:
                break
            if workspace in link.parents:
                fence.links[link] = link.readlink()
            path = link.parent / link.readlink() / path.relative_to(link)
        else:
            continue
        if workspace in (path := Path(os.path.normpath(path))).parents:
            if os.path.lexists(path):
                yield path
            else:
                fence.absent.append(path)


def _with_folders_held(
    workspace: Path, wanted: dict[Path, Access], links: Iterable[Path]
) -> dict[Path, Access]:
    """A mount cannot be renamed, so each folder above a protected thing becomes one."""
    paths: dict[Path, Access] = {workspace: "write"}
    for path in sorted({*wanted, *links}):
        folders = [above for above in path.parents if workspace in above.parents]
        inherited = {paths.get(folder) for folder in folders}
        access = wanted.get(path)
        if "hidden" in inherited or ("read" in inherited and access != "hidden"):
            continue
        if "read" not in inherited:
            paths |= dict.fromkeys(folders, "write")
        if access:
            paths[path] = access
    return paths


def _check_nothing_can_move(workspace: Path, paths: list[Path], others: Sequence[Fence]) -> None:
    """What a running command can still rename, it can swap for a link while it is being mounted."""
    for theirs in {other.view.workspace for other in others} - {workspace}:
        if theirs and (theirs in workspace.parents or workspace in theirs.parents):
            raise Conflict(
                f"A command is running in {printable(str(theirs))}, which overlaps this "
                "workspace, so the sandbox cannot protect either. Wait for it, or stop it."
            )
    held = [{*o.view.paths, *o.links} for o in others if o.view.workspace == workspace]
    for path in reversed(paths):
        if any(path not in each for each in held):
            raise Conflict(
                f"{printable(str(path.relative_to(workspace)))} appeared while a background job "
                "was running, so the sandbox cannot protect it until that job ends. "
                "Wait for the job, or stop it."
            )
