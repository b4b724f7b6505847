"""Reading and writing a text file."""

import asyncio
from pathlib import Path

from pydantic import PositiveInt

from kith.agent.tool import Preview, Result, tool
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.core.labels import WORKSPACE, Labels
from kith.features.files import changes
from kith.features.files.pages import page_of
from kith.features.files.text import read_text


@tool(effect=Effect.READ, label="Read a file", title="Read {path}")
async def read_file(turn: Turn, path: Path, line: PositiveInt = 1) -> Result:
    """Read a text file. `path` is relative to the workspace; `line` is where to start."""
    shown = turn.places.shown(path)
    page = await asyncio.to_thread(lambda: page_of(read_text(path, shown), line, turn.room))
    source = WORKSPACE if turn.places.in_workspace(path) else shown
    return Result(page, labels=Labels((source,), private=True))


async def _preview_write(turn: Turn, path: Path, content: str) -> Preview:
    diff = await asyncio.to_thread(changes.diff_for, path, turn.places.shown(path), content)
    return Preview(f"{'Create' if diff.new_file else 'Change'} {diff.path}?", diff)


@tool(effect=Effect.EDIT, label="Write a file", title="Write {path}", preview=_preview_write)
async def write_file(turn: Turn, path: Path, content: str) -> Result:
    """Create a text file, or replace all of its content."""
    diff = await asyncio.to_thread(changes.write, path, turn.places.shown(path), content)
    return Result(f"{'Created' if diff.new_file else 'Changed'} {diff.path}.", card=diff)


TOOLS = [read_file, write_file]
