"""`kith model`: adding and fetching models, their jobs and fallbacks, and consent."""

import os
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from kith.cli.output import Json, result, runnable, table
from kith.cli.reach import connect, segment
from kith.core.errors import KithError

if TYPE_CHECKING:
    from kith.cli.client import Client

COMMANDS = typer.Typer(name="model", help="Add, fetch, pick and try models.")

Job = Literal["talking", "coding", "pictures", "background"]
Host = Annotated[str, typer.Argument(help="Such as api.openai.com, or the name of a model there.")]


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
    """Add a model that runs on a server. With no terminal to ask on, this is your consent to it."""
    from kith.cli.setup import add_with_consent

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
        row, note = add_with_consent(client, body)
    after = (
        "It is in use." if row["active"] else runnable(f"To talk with it: kith model use {name}")
    )
    row["note"] = note or None
    result(as_json, row, f"Added {name}. {after}\n{note}".strip())


@COMMANDS.command()
def get(
    choice: Annotated[
        str,
        typer.Argument(
            help="large, recommended, small, starter, a hub name, a .gguf file or ollama:NAME"
        ),
    ],
    as_json: Json = False,
) -> None:
    """Fetch a model, for the embedded engine or through Ollama, and put it to use."""
    from kith.cli.setup import fetch_model

    path = Path(choice)
    is_file = path.suffix.lower() == ".gguf" and (path.exists() or path.parent.is_dir())
    with connect() as client:
        row = fetch_model(client, str(path.absolute()) if is_file else choice)
    result(as_json, row, f"{row['label']} is in use, as {row['name']}.{_pending(row)}")


@COMMANDS.command()
def use(
    name: str,
    job: Annotated[Job, typer.Option(case_sensitive=False, help="What it does.")] = "talking",
    as_json: Json = False,
) -> None:
    """Talk with this model from now on, or give it another job."""
    with connect() as client:
        client.call("POST", f"/api/models/{segment(name)}/use", {"job": job})
        rows = client.call("GET", "/api/models")["models"]
    row = next(row for row in rows if row["name"] == name)
    active = next((row["name"] for row in rows if row["active"]), None)
    words = f"{name} is in use for {job} ({_place(row)}).{_pending(row)}"
    result(as_json, {"active": active, "job": job, "model": name}, words)


@COMMANDS.command()
def reset(job: Literal["coding", "pictures", "background"], as_json: Json = False) -> None:
    """Leave a job to the talking model."""
    with connect() as client:
        client.call("DELETE", f"/api/models/jobs/{job}")
    result(as_json, {"job": job, "model": None}, f"The job {job} is left to the talking model.")


@COMMANDS.command("list")
def list_models(as_json: Json = False) -> None:
    """List your models and their jobs. A star marks the one that talks."""
    with connect() as client:
        view = client.call("GET", "/api/models")
    places = {name: [f"fallback {n}"] for n, name in enumerate(view["fallbacks"], 1)}
    lines = (
        (
            "*" if row["active"] else " ",
            row["name"],
            row["model"],
            row["url"] or "embedded",
            ", ".join(row["jobs"] + places.get(row["name"], [])),
            "consent pending" if row["consent_pending"] else "",
        )
        for row in view["models"]
    )
    words = table(lines, empty="No model yet. Try: kith model get recommended")
    result(as_json, view["models"], words)


@COMMANDS.command()
def fallback(
    names: Annotated[list[str] | None, typer.Argument(help="In order; replaces the list.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Have no fallbacks.")] = False,
    may_leave: Annotated[
        bool | None,
        typer.Option(
            "--may-leave/--stay-local",
            help="Whether a model elsewhere may take over from one on this computer.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show or set the models that take over when one fails."""
    if names and clear:
        raise KithError("--clear takes no names. Give one or the other.")
    with connect() as client:
        view = client.call("GET", "/api/models")
        if names or clear or may_leave is not None:
            body = {"models": [] if clear else names or view["fallbacks"], "may_leave": may_leave}
            view = client.call("PUT", "/api/models/fallbacks", body)

    words = "There are no fallbacks."
    if view["fallbacks"]:
        words = table((row["job"], ", then ".join(row["line_up"])) for row in view["jobs"])
    tried = {name for row in view["jobs"] for name in row["line_up"]}
    if tried and (barred := [name for name in view["fallbacks"] if name not in tried]):
        words += runnable(
            f"\nNot tried, since words would leave this computer: {', '.join(barred)}. "
            "To allow that: kith model fallback --may-leave"
        )
    result(as_json, {key: view[key] for key in ("fallbacks", "may_leave", "jobs")}, words)


@COMMANDS.command()
def consent(
    host: Host = "",
    memory: Annotated[bool, typer.Option("--memory", help="It may get your memory too.")] = False,
    as_json: Json = False,
) -> None:
    """Agree that a host gets what you say to its models. With no host, list your consents."""
    if memory and not host:
        raise KithError("The host is missing. Give it as in: kith model consent HOST --memory")
    with connect() as client:
        rows = _consents(client, host)
        if host:
            body = {"memory": memory or None}
            rows = [client.call("PUT", _consent_path(row), body) for row in rows]
    _show_consents(rows, as_json)


@COMMANDS.command()
def withdraw(
    host: Host,
    memory: Annotated[bool, typer.Option("--memory", help="Only that for memory.")] = False,
    as_json: Json = False,
) -> None:
    """Withdraw your consent. The host's models stay, and are sent nothing."""
    with connect() as client:
        rows = [
            client.call("PUT", _consent_path(row), {"memory": False})
            if memory and row["talk"]
            else client.call("DELETE", _consent_path(row))
            for row in _consents(client, host)
        ]
    _show_consents(rows, as_json)


@COMMANDS.command()
def remove(name: str, as_json: Json = False) -> None:
    """Forget a model and its key. A downloaded file stays in the cache."""
    with connect() as client:
        jobs = client.call("DELETE", f"/api/models/{segment(name)}")["jobs"]
    after = f" Left to the talking model: {', '.join(jobs)}." if jobs else ""
    result(as_json, {"removed": name, "jobs": jobs}, f"Removed {name}.{after}")


def _place(row: Any) -> str:
    return f"sent to {row['place']}" if row["place"] else "on this computer"


def _pending(row: Any) -> str:
    fix = f" It is sent nothing until you agree: kith model consent {row['name']}"
    return runnable(fix) if row["consent_pending"] else ""


def _consents(client: "Client", wanted: str) -> list[Any]:
    """By host, provider or model. With nothing wanted, all."""
    rows: list[Any] = client.call("GET", "/api/models")["consents"]
    named = [row for row in rows if wanted.lower() in (row["host"], row["label"].lower())]
    found = named or [row for row in rows if not wanted or wanted in row["models"]]
    if wanted and not found:
        known = ", ".join(row["host"] for row in rows) or "none yet"
        raise KithError(f"{wanted!r:.80} needs no consent, or is unknown. Give a host ({known}).")
    return found


def _consent_path(row: Any) -> str:
    return f"/api/models/consents/{segment(row['host'])}"


def _show_consents(rows: list[Any], as_json: bool) -> None:
    def since(time: str | None) -> str:
        return f"since {datetime.fromisoformat(time).astimezone():%Y-%m-%d}" if time else "no"

    lines = (
        (row["host"], f"what you say: {since(row['talk'])}", f"memory: {since(row['memory'])}")
        for row in rows
    )
    result(as_json, rows, table(lines, empty="No model of yours is on another computer."))
