"""`kith project`: projects, with their own instructions and workspace."""

from pathlib import Path
from typing import Annotated

import typer

from kith.cli.output import Json, result, table
from kith.cli.reach import connect
from kith.core.errors import NotFound

COMMANDS = typer.Typer(name="project", help="Add, list and remove projects.")


@COMMANDS.command()
def add(
    name: str,
    instructions: Annotated[str, typer.Option(help="What Kith is told in each message.")] = "",
    workspace: Annotated[
        str, typer.Option(help="Its own folder, which Kith may read without asking.")
    ] = "",
    coding: Annotated[bool, typer.Option("--coding", help="The coding model answers.")] = False,
    as_json: Json = False,
) -> None:
    """Make a project. Talk in it with: kith chat --project NAME"""
    if workspace and not workspace.startswith("~"):
        workspace = str(Path(workspace).absolute())
    body = {"name": name, "instructions": instructions, "workspace": workspace, "coding": coding}
    with connect() as client:
        row = client.call("POST", "/api/projects", body)
    result(as_json, row, f"Added {row['name']}.")


@COMMANDS.command("list")
def list_projects(as_json: Json = False) -> None:
    """List the projects."""
    with connect() as client:
        rows = client.call("GET", "/api/projects")
    lines = ((r["name"], r["workspace"] or "", "coding" if r["coding"] else "") for r in rows)
    result(as_json, rows, table(lines, empty="No projects yet. Make one: kith project add NAME"))


@COMMANDS.command()
def remove(name: str, as_json: Json = False) -> None:
    """Remove a project and its instructions. Its conversations and its folder stay."""
    with connect() as client:
        # A name may hold a slash, which no address can carry.
        rows = client.call("GET", "/api/projects")
        found = [row for row in rows if name.casefold() in (row["name"].casefold(), row["id"])]
        if not found:
            raise NotFound(f"There is no project {name!r}. List them with: kith project list")
        client.call("DELETE", f"/api/projects/{found[0]['id']}")
    result(as_json, found[0], f"Removed {found[0]['name']}. Its conversations are kept.")
