"""Answers whose token counts a test chooses, prices, and days that have gone by."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from kith.accounts.schema import OWNER_ID
from kith.store.home import Home


def counted(model, sent, written, text="Noted.", calls=()):
    """Queue an answer for which the server reports these counts."""
    message = {"content": text, "tool_calls": list(calls)}
    choice = {"message": message, "finish_reason": "tool_calls" if calls else "stop"}
    usage = {"prompt_tokens": sent, "completion_tokens": written}
    return model.send({"choices": [choice], "usage": usage})


def set_price(kith, name, sent, written):
    body = {"price": {"input": sent, "output": written}}
    return kith.call("PUT", f"/api/usage/prices/{name}", body)


def add_remote(kith, web, model, name, url="https://far.example/v1", model_id="scripted"):
    """The scripted model, at an address that is not on this computer."""

    def respond(exchange):
        exchange.path = "/v1/" + exchange.url.removeprefix(f"{url}/")
        model.respond(exchange)

    for route in ("models", "chat/completions"):
        web.serve(f"{url}/{route}", respond)
    kith.call("POST", "/api/models", {"name": name, "url": url, "model": model_id})


def in_database(home, sql, *values):
    with closing(sqlite3.connect(Home(home.path).database(OWNER_ID))) as db, db:
        return db.execute(sql, values).fetchall()


def let_days_pass(home, days):
    """For a Kith that is stopped: what it has used, and what waits, move into the past."""
    in_database(home, "UPDATE usage SET day = date(day, ?)", f"-{days} days")
    in_database(home, "UPDATE work SET due = due - ?", timedelta(days).total_seconds())
