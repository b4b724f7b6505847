"""Choosing a first model in the terminal, and waiting for a download."""

import re
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import typer

from kith.cli.client import Client
from kith.cli.output import StatusLine, has_terminal, inert, runnable, tell
from kith.core.errors import KithError


def choose_model(client: Client) -> None:
    offer = client.call("GET", "/api/models/offer")
    options: list[tuple[str, Callable[[], object]]] = []
    for row in sorted(offer["catalogue"], key=lambda row: not row["recommended"]):
        size = "downloaded" if row["downloaded"] else f"{row['bytes'] / 1e9:.1f} GB"
        mark = ", fits this computer" if row["recommended"] else ""
        words = f"{row['label']} ({size}{mark}). {row['about']}"
        options.append((words, partial(fetch_model, client, row["name"])))
    for model in offer["ollama"]["models"] if offer["ollama"] else ():
        add = partial(_add, client, offer["ollama"]["url"], model, api="ollama")
        options.append((f"{model}, from the Ollama on this computer", add))
    options.append(("A server's address and key", partial(_ask_for_server, client)))

    tell("Kith needs a model to talk with.")
    options[_pick([words for words, _ in options])][1]()


def fetch_model(client: Client, choice: str) -> Any:
    """Download a model and put it to use. Gives its row."""
    status, told = StatusLine(), None
    view = client.call("POST", "/api/models/fetch", {"choice": choice})
    try:
        while True:
            if view["note"] != told and (told := view["note"]):
                status.clear()
                tell(told)
            if not view["fetching"]:
                break
            progress = view["fetching"]["progress"]
            status.show(progress["text"], progress["done"], progress["total"])
            time.sleep(0.1)
            view = client.call("GET", "/api/models")
    except KeyboardInterrupt:
        client.call("DELETE", "/api/models/fetch")
        raise
    finally:
        status.clear()

    if not client.address.lasting:  # or the next server would take the download up again
        client.call("DELETE", "/api/models/fetch")
    active = next((row for row in view["models"] if row["active"]), None)
    if view["error"] or not active:
        raise KithError(view["error"] or "The download was cancelled.")
    return active


def add_with_consent(client: Client, model: dict[str, Any]) -> tuple[Any, str]:
    """Add a model on a server. Gives its row, and what to say of a consent nobody was asked for."""
    where = {"url": model["url"], "model": model["model"]}
    new = [row for row in client.call("POST", "/api/models/recipients", where) if not row["talk"]]
    who, note = " and ".join(row["label"] for row in new), ""
    if new and has_terminal():
        tell(f"{who} will get all that you say to this model, and all that Kith reads for it.")
        if not typer.confirm("Do you agree?", err=True):
            raise KithError("The model was not added. To keep your words here: kith model get")
        question = "May it also get your memory: what Kith recalls from other conversations?"
        model = {**model, "memory": typer.confirm(question, err=True)}
    elif new:
        note = runnable(
            f"This command counts as your consent that {who} gets what you say to it, but not "
            f"your memory. To take it back: kith model withdraw {new[0]['host']}"
        )
    return client.call("POST", "/api/models", model), note


def _ask_for_server(client: Client) -> None:
    url = typer.prompt("Address, such as http://localhost:8080/v1", err=True)
    key = typer.prompt("Key, if it needs one", "", hide_input=True, show_default=False, err=True)
    try:
        models = client.call("POST", "/api/models/discover", {"url": url, "key": key})
    except KithError as error:
        tell(str(error))
        models = []
    model = models[_pick(models)] if 0 < len(models) <= 30 else typer.prompt("Model id", err=True)
    _add(client, url, model, key=key)


def _add(client: Client, url: str, model: str, **more: str) -> None:
    name = re.sub(r"[^\w.-]+", "-", model.rpartition("/")[2]).strip("-.")[:60] or "server"
    add_with_consent(client, {"name": name, "url": url, "model": model, **more})


def _pick(options: list[str]) -> int:
    for number, words in enumerate(options, 1):
        tell(f"  {number}. {inert(words)}")
    while not 1 <= (number := typer.prompt("Which one?", 1, type=int, err=True)) <= len(options):
        tell(f"Give a number from 1 to {len(options)}.")
    return int(number) - 1
