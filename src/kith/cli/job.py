"""`kith jobs`: the commands that are running."""

import textwrap

import typer

from kith.cli.output import Json, result, table
from kith.cli.reach import connect

COMMANDS = typer.Typer(name="jobs", help="List, read and stop running commands.")


@COMMANDS.command("list")
def list_jobs(as_json: Json = False) -> None:
    """List the commands that are running."""
    with connect() as client:
        rows = client.call("GET", "/api/commands")
    lines = (
        (str(row["id"]), row["card"]["where"], textwrap.shorten(row["card"]["text"], 70))
        for row in rows
    )
    result(as_json, rows, table(lines, empty="No command is running."))


@COMMANDS.command()
def output(job: int, as_json: Json = False) -> None:
    """Show what a command has printed, so far or in all."""
    with connect() as client:
        row = client.call("GET", f"/api/commands/{job}")
    result(as_json, row, row["card"]["output"].rstrip())


@COMMANDS.command()
def stop(job: int, as_json: Json = False) -> None:
    """Stop a running command, and everything that it started."""
    with connect() as client:
        client.call("POST", f"/api/commands/{job}/stop")
    result(as_json, {"id": job}, f"Job {job} is stopped.")
