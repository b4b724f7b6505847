"""`kith token`: keys for the API."""

from typing import Annotated

import typer

from kith.cli.output import Json, result, table
from kith.cli.reach import connect
from kith.core.errors import KithError

COMMANDS = typer.Typer(name="token", help="Make, list and revoke API keys.")


@COMMANDS.command()
def create(
    name: str,
    owner: Annotated[bool, typer.Option("--owner", help="Let it speak as you.")] = False,
    tool: Annotated[list[str] | None, typer.Option(help="A tool that the app may use.")] = None,
    as_json: Json = False,
) -> None:
    """Make a key and print it, this once. An app's key knows nothing about you."""
    with connect() as client:
        body = {"name": name, "owner": owner, "tools": tool or []}
        row = client.call("POST", "/api/access/tokens", body)
    result(as_json, row, row["token"])


@COMMANDS.command("list")
def list_tokens(as_json: Json = False) -> None:
    """List the keys."""
    with connect() as client:
        rows = client.call("GET", "/api/access/tokens")
    lines = (
        (
            str(row["id"]),
            row["name"],
            "speaks as you"
            if row["owner"]
            else f"app, with {', '.join(row['tools']) or 'no tools'}",
        )
        for row in rows
    )
    result(as_json, rows, table(lines, empty="No keys yet. Make one: kith token create NAME"))


@COMMANDS.command()
def revoke(
    name: Annotated[str, typer.Argument(help="Its name or id.")], as_json: Json = False
) -> None:
    """Make a key stop working."""
    with connect() as client:
        rows = client.call("GET", "/api/access/tokens")
        found = [row for row in rows if name in (row["name"], str(row["id"]))]
        if len(found) != 1:
            raise KithError(f"{len(found)} keys match {name!r}. Give an id from: kith token list")
        client.call("DELETE", f"/api/access/tokens/{found[0]['id']}")
    result(as_json, found[0], f"Revoked {found[0]['name']}.")
