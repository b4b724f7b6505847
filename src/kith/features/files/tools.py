"""The file tools. Only reading is imported up front, since this module loads on the first turn."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kith.agent.tool import FromOne, Preview, Result, tool
from kith.agent.turn import Turn
from kith.agent.undoing import put_files_back
from kith.core.audience import Effect
from kith.core.cards import Picture
from kith.core.prompt import PIXELS_A_TOKEN
from kith.features.files.pages import Page, page_of
from kith.features.files.pictures import is_picture, prepare
from kith.features.files.text import decode, read_bytes
from kith.gate.places import Places
from kith.store import pictures

if TYPE_CHECKING:
    from kith.features.files.finding import Finder
    from kith.features.files.plans import Plan


@tool(
    effect=Effect.READ,
    label="Read a file",
    about="Text and pictures, and what you attach. It asks outside your workspace.",
    title="Read {path}",
)
async def read_file(turn: Turn, path: Path, line: FromOne = 1) -> Result:
    """Read text or a picture. `path` is relative to the workspace; `line` is where to start."""
    shown = turn.places.shown(path)
    data = await asyncio.to_thread(read_bytes, path, turn.places)
    if is_picture(data):
        return await _look_at(turn, data, shown)

    def read() -> Page:  # blanked before it is cut, or half of a secret could get through
        return page_of(turn.redact(decode(data, shown)), line, turn.room)

    page = await asyncio.to_thread(read)
    return Result(page.text, title=f"Read {shown}, {page.part}" if page.part else None)


async def _look_at(turn: Turn, data: bytes, shown: str) -> Result:
    jpeg, width, height = await asyncio.to_thread(prepare, data, shown, turn.room * PIXELS_A_TOKEN)
    await pictures.keep(turn.space.db, turn.thread.id, turn.step.id, jpeg)
    number = 1 + sum(isinstance(step.card, Picture) for step in turn.steps)
    return Result(
        f"This is picture {number} of those shown with the person's message.",
        card=Picture(path=shown, width=width, height=height),
        title=f"Open the picture {shown}",
    )


def _finder(turn: Turn) -> "Finder":
    from kith.features.files.finding import Finder

    return Finder(turn.places, turn.redact, turn.room)


@tool(
    effect=Effect.READ,
    label="List files",
    about="Names and sizes. It asks outside your workspace.",
    title="List files in {path}",
)
async def list_files(turn: Turn, path: Path = Path(), pattern: str = "") -> Result:
    """List the files in and below a folder. `pattern` is like *.csv, or part of a name."""
    text = await asyncio.to_thread(lambda: _finder(turn).listing(path, pattern))
    return Result(text, title="List the workspace" if path == turn.places.workspace else None)


@tool(
    effect=Effect.READ,
    label="Search files",
    about="Finds words in text files. It asks outside your workspace.",
    title="Search {path} for “{text}”",
)
async def search_files(turn: Turn, text: str, path: Path = Path(), pattern: str = "") -> Result:
    """Find lines that hold all the words in `text`. `pattern`, like *.py, picks the files."""
    found = await asyncio.to_thread(lambda: _finder(turn).search(path, text, pattern))
    whole = f"Search the workspace for “{' '.join(text.split()):.150}”"
    return Result(found, title=whole if path == turn.places.workspace else None)


def _plan(turn: Turn, **arguments: Any) -> "Plan":
    from kith.features.files import moving, writing

    planners: dict[str, Callable[..., Plan]] = {
        write_file.name: writing.plan_write,
        edit_file.name: writing.plan_edit,
        move_file.name: moving.plan_move,
        delete_file.name: moving.plan_delete,
    }
    return planners[turn.step.tool](turn, **arguments)


async def _preview(turn: Turn, **arguments: Any) -> Preview:
    from kith.features.files.plans import preview

    return await preview(turn, partial(_plan, turn, **arguments))


async def _change(turn: Turn, **arguments: Any) -> Result:
    from kith.features.files.plans import carry_out

    return await carry_out(turn, partial(_plan, turn, **arguments))


def _effect(places: Places, path: Path, to: Path | None = None) -> Effect:
    from kith.features.files.moving import effect_on

    return effect_on(path, places)


@tool(
    effect=Effect.EDIT,
    label="Write a file",
    about="Creates or replaces a text file, and shows you what changes.",
    title="Write {path}",
    preview=_preview,
    undo=put_files_back,
)
async def write_file(turn: Turn, path: Path, content: str) -> Result:
    """Create a text file, or replace all of its content."""
    return await _change(turn, path=path, content=content)


@tool(
    effect=Effect.EDIT,
    label="Edit a file",
    about="Replaces one passage of a text file, and shows you what changes.",
    title="Edit {path}",
    preview=_preview,
    undo=put_files_back,
)
async def edit_file(turn: Turn, path: Path, old: str, new: str) -> Result:
    """Replace `old` with `new` in a text file. `old` must match exactly, and only once."""
    return await _change(turn, path=path, old=old, new=new)


@tool(
    effect=_effect,
    label="Move or rename a file",
    about="Folders too. It never replaces anything.",
    title="Move {path} to {to}",
    preview=_preview,
    undo=put_files_back,
    follows_links=False,
)
async def move_file(turn: Turn, path: Path, to: Path) -> Result:
    """Move or rename a file or folder. `to` is its new path, or a folder to put it in."""
    return await _change(turn, path=path, to=to)


@tool(
    effect=_effect,
    label="Delete a file",
    about="Folders too. Kith keeps a copy, so that you can undo it.",
    title="Delete {path}",
    preview=_preview,
    undo=put_files_back,
    follows_links=False,
)
async def delete_file(turn: Turn, path: Path) -> Result:
    """Delete a file, or a folder with all that it holds."""
    return await _change(turn, path=path)


TOOLS = [read_file, write_file, list_files, search_files, edit_file, move_file, delete_file]
