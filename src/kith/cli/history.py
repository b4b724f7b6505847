"""`kith history`: listing, searching and exporting past conversations."""

from datetime import datetime
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from kith.cli.output import Json, result, table
from kith.cli.reach import connect
from kith.core.errors import KithError

COMMANDS = typer.Typer(name="history", help="List, search and export past conversations.")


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


@COMMANDS.command("list")
def list_conversations(
    project: Annotated[str, typer.Option(help="Only those in this project.")] = "",
    tag: Annotated[str, typer.Option(help="Only those with this tag.")] = "",
    archived: Annotated[bool, typer.Option("--archived", help="Those in the archive.")] = False,
    limit: Annotated[int, typer.Option(help="The most conversations to show.")] = 20,
    as_json: Json = False,
) -> None:
    """List conversations, newest first."""
    with connect() as client:
        path = "/api/chat/conversations"
        rows = client.call("GET", path, project=project, tag=tag, archived=archived, limit=limit)
    lines = (
        (
            f"{datetime.fromisoformat(row['updated']).astimezone():%Y-%m-%d}",
            row["id"],
            row["title"] + (" (pinned)" if row["pinned"] else ""),
            row["project_name"] or "",
            " ".join(f"#{tag}" for tag in row["tags"]),
        )
        for row in rows
    )
    result(as_json, rows, table(lines, empty="There are no such conversations."))


@COMMANDS.command()
def export(
    conversation: Annotated[str, typer.Argument(metavar="ID", help="From: kith history list")],
    out: Annotated[Path | None, typer.Option(help="A new file, or a folder to put it in.")] = None,
    as_json: Json = False,
) -> None:
    """Print a conversation as Markdown, or write it to a file."""
    with connect() as client:
        made = client.call("GET", f"/api/chat/conversations/{quote(conversation, safe='')}/export")
    if not out:
        result(as_json, made, made["markdown"].removesuffix("\n"))
        return

    path = out / made["name"] if out.is_dir() else out
    try:
        with path.open("xb") as file:
            file.write(made["markdown"].encode())
    except FileExistsError:
        raise KithError(f"{path} exists already. Give another name, or remove it.") from None
    result(as_json, {"file": str(path)}, f"Wrote {path}.")
