"""`kith model`: adding, fetching, picking and trying models."""

import os
from pathlib import Path
from typing import Annotated

import typer

from kith.cli.output import Json, result, runnable, table
from kith.cli.reach import connect, segment
from kith.core.errors import KithError

COMMANDS = typer.Typer(name="model", help="Add, fetch, pick and try models.")


@COMMANDS.command()
def add(
    name: str,
    model: Annotated[str, typer.Option(metavar="ID", help="What that server calls the model.")],
    url: Annotated[str, typer.Option(help="Such as http://localhost:8080/v1")] = "",
    api: Annotated[str, typer.Option(help="openai (default), responses, anthropic or ollama")] = "",
    provider: Annotated[str, typer.Option(help="Such as anthropic; fills in those two.")] = "",
    key_env: Annotated[
        str | None, typer.Option(metavar="VAR", help="Copy the key from this variable.")
    ] = None,
    window: Annotated[int | None, typer.Option(help="Its context size, in tokens.")] = None,
    as_json: Json = False,
) -> None:
    """Add a model that runs on a server."""
    key = os.environ.get(key_env) if key_env else None
    if key_env and not key:  # not quoted, since it may be the key itself
        raise KithError("The variable named by --key-env is not set. Export the key in it first.")
    with connect() as client:
        if provider or not url:
            known = {row["name"]: row for row in client.call("GET", "/api/models/providers")}
            if not (usual := known.get(provider.lower())):
                raise KithError(f"Give --url, or --provider with one of: {', '.join(known)}.")
            url, api = url or usual["url"], api or usual["api"]
        body = {"name": name, "url": url, "model": model, "key": key, "window": window}
        body["api"] = api.lower() or "openai"
        row = client.call("POST", "/api/models", body)
    after = (
        "It is in use." if row["active"] else runnable(f"To talk with it: kith model use {name}")
    )
    result(as_json, row, f"Added {name}. {after}")


@COMMANDS.command()
def get(
    choice: Annotated[
        str, typer.Argument(help="large, recommended, small, starter, a hub name or a .gguf file")
    ],
    as_json: Json = False,
) -> None:
    """Fetch a model for the embedded engine, and put it to use."""
    from kith.cli.setup import fetch_model

    path = Path(choice)
    is_file = path.suffix.lower() == ".gguf" and (path.exists() or path.parent.is_dir())
    with connect() as client:
        row = fetch_model(client, str(path.absolute()) if is_file else choice)
    result(as_json, row, f"{row['label']} is in use, as {row['name']}.")


@COMMANDS.command()
def use(name: str, as_json: Json = False) -> None:
    """Talk with this model from now on."""
    with connect() as client:
        client.call("POST", f"/api/models/{segment(name)}/use")
    result(as_json, {"active": name}, f"{name} is in use.")


@COMMANDS.command("list")
def list_models(as_json: Json = False) -> None:
    """List your models. A star marks the one in use."""
    with connect() as client:
        rows = client.call("GET", "/api/models")["models"]
    lines = (
        ("*" if row["active"] else " ", row["name"], row["model"], row["url"] or "embedded")
        for row in rows
    )
    result(as_json, rows, table(lines, empty="No model yet. Try: kith model get recommended"))


@COMMANDS.command()
def remove(name: str, as_json: Json = False) -> None:
    """Forget a model and its key. A downloaded file stays in the cache."""
    with connect() as client:
        client.call("DELETE", f"/api/models/{segment(name)}")
    result(as_json, {"removed": name}, f"Removed {name}.")
