"""Projects over HTTP. Wherever an id is asked for, the name will do."""

import asyncio
import os.path
import secrets

from fastapi import APIRouter
from pydantic import Field

from kith.accounts.guard import Pin, PinCheck
from kith.agent.filing import one_line
from kith.agent.needs import MySpace
from kith.agent.space import Space
from kith.core.conversation import Project
from kith.core.errors import TooLarge
from kith.core.shape import Body
from kith.core.tokens import clipped, estimate
from kith.gate.places import Places
from kith.settings.config import BadSetting
from kith.settings.general import WORKSPACE
from kith.store.projects import Projects

ROUTES = APIRouter()
LONGEST_NAME = 60
INSTRUCTION_TOKENS = 1500  # with the rules, a summary and a reply, 8,192 still leaves room to talk


class ProjectChange(Body):
    """What is left out stays as it is."""

    name: str | None = None
    instructions: str | None = None
    workspace: str | None = Field(default=None, description="Null or empty takes its own away.")
    coding: bool | None = None


class NewProject(ProjectChange):
    name: str


class OpenProject(Project):
    folder_missing: bool = Field(description="It has a folder, which does not exist yet.")


@ROUTES.get("")
async def list_projects(space: MySpace) -> list[Project]:
    return await Projects(space.db).all()


@ROUTES.post("")
async def add_project(body: NewProject, space: MySpace, pin: Pin) -> Project:
    """Giving it a workspace needs the PIN, if one is set."""
    project = await _changed(Project(id=secrets.token_hex(8), name=""), body, space, pin)
    await Projects(space.db).add(project)
    space.screens.changed("projects")
    return project


@ROUTES.get("/{project}")
async def get_project(project: str, space: MySpace) -> OpenProject:
    return await _opened(await Projects(space.db).find(project))


@ROUTES.patch("/{project}")
async def change_project(
    project: str, body: ProjectChange, space: MySpace, pin: Pin
) -> OpenProject:
    """Another workspace needs the PIN, if one is set. Changes count from the next message."""
    projects = Projects(space.db)
    changed = await _changed(await projects.find(project), body, space, pin)
    if body.model_fields_set:
        await projects.change(changed, body.model_fields_set)
        _tell_screens(space)
    return await _opened(changed)


@ROUTES.delete("/{project}", status_code=204)
async def delete_project(project: str, space: MySpace, pin: Pin) -> None:
    """Its conversations and its folder stay. Its instructions are gone, so it needs the PIN."""
    projects = Projects(space.db)
    found = await projects.find(project)
    await pin.demand()
    await projects.delete(found.id)
    _tell_screens(space)


async def _changed(old: Project, body: ProjectChange, space: Space, pin: PinCheck) -> Project:
    new = old.model_copy()
    if body.name is not None:
        new.name = one_line(space.vault.redact(body.name), "project's name", LONGEST_NAME)
    if body.instructions is not None:
        new.instructions = _bounded(space.vault.redact(body.instructions.strip()))
    if body.coding is not None:
        new.coding = body.coding
    if folder := (body.workspace or "").strip():
        new.workspace = await asyncio.to_thread(_checked, folder, space)
        if new.workspace != old.workspace:
            await pin.demand()
    elif "workspace" in body.model_fields_set:
        new.workspace = None
    return new


def _checked(given: str, space: Space) -> str:
    try:
        folder = WORKSPACE.parse(given, space.config.home)
    except ValueError as error:
        raise BadSetting(f"The project's folder cannot be {given!r:.80}. {error}.") from error
    Places.of(space.config, folder)  # which may refuse it
    return folder


async def _opened(project: Project) -> OpenProject:
    folder = project.workspace
    missing = folder is not None and not await asyncio.to_thread(os.path.isdir, folder)
    return OpenProject(**project.model_dump(), folder_missing=missing)


def _bounded(instructions: str) -> str:
    if estimate(instructions) > INSTRUCTION_TOKENS:
        fits = len(clipped(instructions, INSTRUCTION_TOKENS))
        raise TooLarge(
            f"These instructions have {len(instructions):,} characters, and a small model has "
            f"room for the first {fits:,}. Shorten them, and keep the details in a file."
        )
    return instructions


def _tell_screens(space: Space) -> None:
    space.screens.changed("projects")
    space.screens.changed("chat")  # a conversation shows its project's name and model
