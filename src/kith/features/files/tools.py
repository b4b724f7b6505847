"""Reading and writing a text file."""

import asyncio
from pathlib import Path

from pydantic import PositiveInt

from kith.agent.tool import Preview, Result, tool
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.features.files import changes
from kith.features.files.pages import Page, page_of
from kith.features.files.text import read_text


@tool(
    effect=Effect.READ,
    label="Read a file",
    about="Text files, and those you attach. It asks outside your workspace.",
    title="Read {path}",
)
async def read_file(turn: Turn, path: Path, line: PositiveInt = 1) -> Result:
    """Read a text file. `path` is relative to the workspace; `line` is where to start."""
    shown = turn.places.shown(path)

    def read() -> Page:  # blanked before it is cut, or half of a secret could get through
        return page_of(turn.redact(read_text(path, shown)), line, turn.room)

    page = await asyncio.to_thread(read)
    return Result(page.text, title=f"Read {shown}, {page.part}" if page.part else None)


async def _preview_write(turn: Turn, path: Path, content: str) -> Preview:
    diff, basis = await asyncio.to_thread(changes.compare, path, turn.places.shown(path), content)
    return Preview(f"{'Create' if diff.new_file else 'Change'} {diff.path}?", diff, basis)


@tool(
    effect=Effect.EDIT,
    label="Write a file",
    about="Creates or replaces a text file, and shows you what changes.",
    title="Write {path}",
    preview=_preview_write,
)
async def write_file(turn: Turn, path: Path, content: str) -> Result:
    """Create a text file, or replace all of its content."""
    diff = await asyncio.to_thread(changes.write, path, turn.places.shown(path), content)
    done = f"{'Created' if diff.new_file else 'Changed'} {diff.path}"
    return Result(f"{done}.", card=diff, title=done)


TOOLS = [read_file, write_file]
