"""`kith config`: reading and changing settings."""

from pathlib import Path
from typing import Annotated, Any

import typer

from kith.cli.output import Json, result, secret_input, table
from kith.cli.reach import connect, segment
from kith.core.errors import KithError

COMMANDS = typer.Typer(name="config", help="Read and change settings.")


@COMMANDS.command("set", context_settings={"ignore_unknown_options": True})
def set_value(
    key: str, value: Annotated[str | None, typer.Argument()] = None, as_json: Json = False
) -> None:
    """Change a setting. Separate a list's items with commas. Leave out a secret, to type it."""
    path = f"/api/settings/{segment(key)}"
    with connect() as client:
        row = client.call("GET", path)
        if value is None and row["kind"] != "secret":
            raise KithError(f"The value is missing. Give it as in: kith config set {key} VALUE")
        if value is None:
            value = secret_input(row["title"])
        if row["folder"] and value and not value.startswith("~"):
            value = str(Path(value).absolute())
        _changed(client.call("PUT", path, {"value": value}), as_json)


@COMMANDS.command()
def reset(key: str, as_json: Json = False) -> None:
    """Put a setting back to its default."""
    with connect() as client:
        _changed(client.call("DELETE", f"/api/settings/{segment(key)}"), as_json)


@COMMANDS.command()
def get(key: str, as_json: Json = False) -> None:
    """Print a setting's value."""
    with connect() as client:
        row = client.call("GET", f"/api/settings/{segment(key)}")
    if row["problem"]:
        raise KithError(row["problem"])
    result(as_json, row["value"], _as_typed(row))


@COMMANDS.command()
def keys(as_json: Json = False) -> None:
    """List every setting, with its value."""
    with connect() as client:
        rows = client.call("GET", "/api/settings")
    lines = (
        (row["key"], "(wrong)" if row["problem"] else _as_typed(row), _about(row)) for row in rows
    )
    result(as_json, rows, table(lines))


def _changed(row: Any, as_json: bool) -> None:
    later = " This counts from Kith's next start." if row["restart"] else ""
    result(as_json, row, f"{row['key']} is {_as_typed(row) or 'empty'}.{later}")


def _about(row: Any) -> str:
    choices = ", ".join(choice["value"] for choice in row["choices"])
    return str(row["title"]) + (f" ({choices})" if choices else "")


def _as_typed(row: Any) -> str:
    value = "(set)" if row["kind"] == "secret" and row["chosen"] else row["value"]
    if isinstance(value, list):
        return ",".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)
