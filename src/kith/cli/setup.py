"""Choosing a first model in the terminal, and waiting for a download."""

import re
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import typer

from kith.cli.client import Client
from kith.cli.output import StatusLine, inert, tell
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
    client.call("POST", "/api/models", {"name": name, "url": url, "model": model, **more})


def _pick(options: list[str]) -> int:
    for number, words in enumerate(options, 1):
        tell(f"  {number}. {inert(words)}")
    while not 1 <= (number := typer.prompt("Which one?", 1, type=int, err=True)) <= len(options):
        tell(f"Give a number from 1 to {len(options)}.")
    return int(number) - 1
