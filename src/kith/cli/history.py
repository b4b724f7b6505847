"""`kith history`: searching past conversations."""

from typing import Annotated

import typer

from kith.cli.output import Json, result, table
from kith.cli.reach import connect

COMMANDS = typer.Typer(name="history", help="Search past conversations.")


@COMMANDS.command()
def search(
    text: list[str],
    limit: Annotated[int, typer.Option(help="The most messages to show.")] = 20,
    as_json: Json = False,
) -> None:
    """Find messages by their words, best first."""
    with connect() as client:
        rows = client.call("GET", "/api/history/search", q=" ".join(text)[:2000], limit=limit)
    lines = (
        (row["time"][:10], row["conversation"], row["speaker"], " ".join(row["text"].split())[:80])
        for row in rows
    )
    result(as_json, rows, table(lines, empty="Nothing was found."))
