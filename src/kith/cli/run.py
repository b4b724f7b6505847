"""`kith run`: how one reply came about."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from kith.cli.output import Json, result, table
from kith.cli.reach import connect


def run(
    turn: Annotated[int, typer.Argument(help="Its number. /run in a conversation gives it.")],
    sent: Annotated[
        int | None, typer.Option(metavar="CALL", help="Print what was sent in this model call.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show how a reply came about: its model calls, its steps and what they used."""
    with connect() as client:
        if sent is not None:
            prompt = client.call("GET", f"/api/runs/{turn}/sent/{sent}")
            return result(as_json, prompt, json.dumps(prompt, indent=2, ensure_ascii=False))
        found = client.call("GET", f"/api/runs/{turn}")
    return result(as_json, found, f"{table(_rows(found['entries']))}\n{found['summary']}".strip())


def _rows(entries: list[dict[str, Any]]) -> Iterator[tuple[str, str, str]]:
    for entry in entries:
        if entry["kind"] == "step":
            what, how = entry["title"], entry["status"]
        elif used := entry.get("usage"):
            what, how = f"Model {entry['model']}", f"{used['input']:,} in, {used['output']:,} out"
        elif entry["kind"] == "notice":
            what, how = "Notice", entry["text"]
        else:
            continue
        yield str(entry["id"]), what, "taken over" if entry["copy_of"] else how
