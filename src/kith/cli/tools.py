"""`kith tools`: what Kith can do, and the rule for each."""

from typing import Annotated

import typer

from kith.cli.output import Json, result, table
from kith.cli.reach import connect, segment

COMMANDS = typer.Typer(name="tools", help="List tools, and set when each may run.")


@COMMANDS.command("list")
def list_tools(as_json: Json = False) -> None:
    """List every tool."""
    with connect() as client:
        rows = client.call("GET", "/api/tools")
    result(as_json, rows, table((r["name"], r["group"], r["rule"], r["about"]) for r in rows))


@COMMANDS.command("set")
def set_rule(
    name: str,
    rule: Annotated[str, typer.Argument(help="allowed, ask or off")],
    as_json: Json = False,
) -> None:
    """Set a tool's rule. `allowed` leaves each call to the approval mode."""
    with connect() as client:
        row = client.call("PUT", f"/api/tools/{segment(name)}", {"rule": rule.lower()})
    result(as_json, row, f"{name} is set to {row['rule']}.")
