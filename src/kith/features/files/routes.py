"""Finding a workspace file to attach, copying one in from the browser, and showing pictures."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from kith.agent.folders import ThePlaces
from kith.agent.needs import MySpace
from kith.core.errors import KithError, NotAllowed, NotFound
from kith.core.shape import Shape
from kith.features.files.finding import could_be_text
from kith.features.files.pictures import SUFFIXES, is_picture, prepare
from kith.features.files.text import LARGEST, decode, explained, read_bytes, too_large
from kith.gate.places import Places
from kith.sandbox import exact
from kith.sandbox.survey import walk
from kith.store import pictures
from kith.store.record import LAST_ID

ROUTES = APIRouter()
MOST_LISTED = 30
MOST_LOOKED_AT = 50_000
_RAW_BODY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_JPEG: dict[int | str, dict[str, Any]] = {200: {"content": {"image/jpeg": {}}}}


class WorkspaceFile(Shape):
    path: str
    bytes: int


@ROUTES.get("")
async def list_files(places: ThePlaces, q: str = "") -> list[WorkspaceFile]:
    """Workspace files whose path holds `q`, nearest the top first."""
    found = await asyncio.to_thread(
        lambda: list(islice(_matching(places, q.casefold()), 10 * MOST_LISTED))
    )
    return sorted(found, key=lambda file: (file.path.count("/"), file.path.casefold()))[
        :MOST_LISTED
    ]


@ROUTES.post("", openapi_extra={"requestBody": {"required": True, "content": _RAW_BODY}})
async def add_file(name: str, request: Request, places: ThePlaces) -> WorkspaceFile:
    """Copy a text file or picture into the workspace's attachments folder. Nothing is replaced."""
    name = re.sub(r'[\x00-\x1f"“”`<>:|?*]', "_", re.split(r"[/\\]", name)[-1]).strip(" ")
    if not name.strip(".") or len(name.encode()) > 200:
        raise KithError("That file's name is empty or too long. Rename it.")
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > LARGEST:
            raise too_large(name)
    return await asyncio.to_thread(_keep, places, name, bytes(data))


@ROUTES.get("/preview", response_class=Response, responses=_JPEG)
async def preview_picture(path: str, places: ThePlaces) -> Response:
    """A picture in the workspace, as a model would be shown it."""
    return _as_jpeg(await asyncio.to_thread(_preview, places, path))


@ROUTES.get("/pictures/{step}", response_class=Response, responses=_JPEG)
async def get_picture(step: Annotated[int, Field(ge=0, le=LAST_ID)], space: MySpace) -> Response:
    """The copy that a step kept of the picture it read. For a step with `copy_of`, give that."""
    if not (kept := await pictures.kept(space.db, [step])):
        raise NotFound(f"Step {step} has no picture. Its conversation may have been deleted.")
    return _as_jpeg(kept[step])


def _as_jpeg(jpeg: bytes) -> Response:
    """A browser's cache would outlive a conversation that is deleted or off the record."""
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "no-store"})


def _preview(places: Places, given: str) -> bytes:
    path = places.resolved(Path(given))
    if not places.in_workspace(path) or places.is_denied(path):
        raise NotAllowed("Only pictures in the workspace are shown. Attach it to a message.")
    if not is_picture(data := read_bytes(path, places)):
        raise KithError(f"{places.shown(path)} is not a picture. Name one that is.")
    return prepare(data, places.shown(path)).jpeg


def _matching(places: Places, wanted: str) -> Iterator[WorkspaceFile]:
    everything = walk(places.workspace, places.standing, search_left_out=False)
    for found in islice(everything, MOST_LOOKED_AT):
        shown = places.shown(path := Path(found.path))
        is_plain = shown.isprintable() and "/." not in f"/{shown}" and found.standing != "denied"
        name = shown.casefold()
        if is_plain and wanted in name and (could_be_text(name) or name.endswith(SUFFIXES)):
            with suppress(OSError):
                size = path.stat().st_size
                if path.is_file() and size <= LARGEST and not places.is_denied(path.resolve()):
                    yield WorkspaceFile(path=shown, bytes=size)


def _keep(places: Places, name: str, data: bytes) -> WorkspaceFile:
    (prepare if is_picture(data) else decode)(data, name)  # what cannot be read is not kept
    folder, parts = places.resolved(Path("attachments")), PurePosixPath(name)
    if not places.in_workspace(folder) or places.runs_later(folder):
        raise NotAllowed(f"attachments is a link that leads to {folder}. Make it a plain folder.")
    if places.is_denied(folder / name):
        raise NotAllowed(f"{name} may hold keys or logins. Kith never opens such files.")
    with explained(f"{name} cannot be saved in {folder}"):
        for number in count(1):
            path = folder / (f"{parts.stem}-{number}{parts.suffix}" if number > 1 else name)
            with suppress(KithError):
                if read_bytes(path, places) == data:
                    break
            with suppress(FileExistsError):
                exact.create(path, data)
                break
    return WorkspaceFile(path=places.shown(path), bytes=len(data))
