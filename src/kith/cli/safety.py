"""`kith rules`, `pin`, `audit`, `undo`, `hosts`, `lock` and `unlock`."""

from datetime import datetime
from typing import Annotated, Any

import typer

from kith.cli.output import Json, despite, has_terminal, inert, result, secret_input, table
from kith.cli.reach import connect
from kith.core.errors import KithError

RULES = typer.Typer(name="rules", help="List and remove what you allowed for always.")
PIN = typer.Typer(name="pin", help="Set or remove the PIN.")


@RULES.command("list")
def list_rules(as_json: Json = False) -> None:
    """List what Kith may do without asking."""
    with connect() as client:
        rows = client.call("GET", "/api/safety/rules")
    lines = ((str(row["id"]), row["words"], despite(row["sources"])) for row in rows)
    result(as_json, rows, table(lines, empty="Nothing is allowed for always."))


@RULES.command("remove")
def remove_rule(rule: Annotated[int, typer.Argument(metavar="ID")], as_json: Json = False) -> None:
    """Make Kith ask again."""
    with connect() as client:
        client.call("DELETE", f"/api/safety/rules/{rule}")
    result(as_json, {"id": rule}, f"Removed rule {rule}.")


@PIN.command("set")
def set_pin(as_json: Json = False) -> None:
    """Set the PIN, typed unseen or piped in. From here it needs no old one."""
    pin = secret_input("New PIN", twice=True)
    with connect() as client:
        client.call("PUT", "/api/access/pin", {"pin": pin})
    result(as_json, {"has_pin": True}, "The PIN is set.")


@PIN.command("remove")
def remove_pin(as_json: Json = False) -> None:
    """Stop asking for a PIN."""
    with connect() as client:
        client.call("DELETE", "/api/access/pin")
    result(as_json, {"has_pin": False}, "There is no PIN now.")


def audit(
    words: Annotated[str, typer.Argument(help="Only steps that mention this.")] = "",
    only: Annotated[str, typer.Option(help="asked, blocked, changes, undoable or web")] = "all",
    limit: int = 30,
    as_json: Json = False,
) -> None:
    """List tool calls, newest first, with each decision and answer."""
    with connect() as client:
        rows = client.call("GET", "/api/safety/audit", q=words, kind=only.lower(), limit=limit)
    steps = [row["step"] for row in rows]
    lines = ((str(s["id"]), _local(s["time"]), _outcome(s), s["title"]) for s in steps)
    result(as_json, rows, table(lines, empty="No tool call matches."))


def undo(
    step: Annotated[int | None, typer.Argument(help="From kith audit. Else the latest.")] = None,
    redo: Annotated[bool, typer.Option("--redo", help="Take an undo back.")] = False,
    anyway: Annotated[bool, typer.Option("--anyway", help="Even over later changes.")] = False,
    as_json: Json = False,
) -> None:
    """Undo a change that Kith made."""
    with connect() as client:
        if step is None:
            rows = client.call("GET", "/api/safety/audit", kind="undoable", limit=500)
            steps = [(s["id"], s["title"]) for row in rows if (s := row["step"])["undone"] == redo]
            if not steps:
                raise KithError(f"There is nothing to {'redo' if redo else 'undo'}.")
            step, title = steps[-1] if redo else steps[0]
            question = f"{'Redo' if redo else 'Undo'} “{inert(title)}”?"
            if has_terminal() and not as_json:
                typer.confirm(question, default=True, abort=True, err=True)
        body = {"undone": not redo, "anyway": anyway}
        try:
            done = client.call("PUT", f"/api/chat/steps/{step}/undone", body)
        except KithError as error:
            raise KithError(str(error).replace("undo anyway", "add --anyway")) from error
    result(as_json, done, f"{'Redid' if redo else 'Undid'}: {done['title']}")


def hosts(as_json: Json = False) -> None:
    """List each host that Kith has contacted, when and for what."""
    with connect() as client:
        rows = client.call("GET", "/api/safety/hosts")
    lines = (
        (_local(r["last"]), r["host"], f"{r['times']}×", "blocked: " * r["blocked"] + r["purpose"])
        for r in rows
    )
    result(as_json, rows, table(lines, empty="Kith has contacted no host."))


def lock(as_json: Json = False) -> None:
    """Emergency: stop every turn and job, and sign every device out."""
    with connect() as client:
        client.call("POST", "/api/safety/lock")
    result(as_json, {"locked": True}, "Kith is locked. Signing in lifts the lock.")


def unlock(as_json: Json = False) -> None:
    """Lift the emergency lock."""
    with connect() as client:
        client.call("DELETE", "/api/safety/lock")
    result(as_json, {"locked": False}, "Kith is unlocked.")


def _local(time: str) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M}"


def _outcome(step: Any) -> str:
    status = "undone" if step["undone"] else str(step["status"])
    if status == "done" and (card := step["card"] or {}).get("kind") == "command":
        ending = card["state"] if card["exit_code"] is None else f"exit code {card['exit_code']}"
        status = status if card["exit_code"] == 0 else ending
    answer = (step["approval"] or {}).get("answer")
    return f"{status} (you said {answer})" if answer else status
