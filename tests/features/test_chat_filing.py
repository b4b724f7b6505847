"""Tags, pins and the archive, and listing by them."""

import sqlite3
from contextlib import closing

from kith.store.home import Home
from tests.harness.filing import CONVERSATIONS, add_project, file, refusal, titles


def test_the_filters_combine(kith):
    garden = add_project(kith)
    roses, soil = (kith.ask(text, project=garden).conversation for text in ("Roses", "Soil"))
    taxes = kith.ask("Taxes").conversation
    assert file(kith, roses, tags=["#To Do", "to-do", "100%"])["tags"] == ["100%", "to-do"]
    file(kith, soil, tags=["to-do"], archived=True)
    file(kith, taxes, tags=["to-do"], pinned=True)

    assert titles(kith) == titles(kith, tag="To do") == ["Taxes", "Roses"]
    assert titles(kith, project=garden, tag="to-do") == titles(kith, pinned=False) == ["Roses"]
    assert titles(kith, project=garden, archived=True) == ["Soil"]
    assert (titles(kith, pinned=True), titles(kith, tag="%")) == (["Taxes"], [])
    assert kith.get("/api/chat/tags") == ["to-do", "100%"]


def test_a_new_message_brings_a_conversation_back_from_the_archive_as_it_was(kith):
    roses = kith.ask("Roses").conversation
    file(kith, roses, archived=True, pinned=True, tags=["garden"], title="Mine")
    assert titles(kith) == []

    kith.ask("And tulips?", roses)

    assert titles(kith, pinned=True, tag="garden") == ["Mine"]


def test_one_bad_value_changes_nothing(kith):
    path = f"{CONVERSATIONS}/{kith.ask('Roses').conversation}"
    bad = [{"tags": ["#"]}, {"tags": ["x" * 41]}, {"tags": list("abcdefghijklmnopqrstu")}]
    bad += [{"title": " "}, {"title": "x" * 201}, {"project": "nowhere"}]

    statuses = [refusal(kith.http.patch(path, json={"pinned": True, **b}))[0] for b in bad]

    assert statuses == [400, 413, 413, 400, 413, 404]
    assert titles(kith, pinned=False) == ["Roses"]


def test_filing_one_that_is_off_the_record_puts_nothing_on_disk(kith, home):
    secret = kith.ask("Ideas", off_record=True, project=add_project(kith)).conversation
    file(kith, secret, tags=["surprise"], title="For Anastasia", pinned=True)

    assert titles(kith, tag="surprise", project="Garden") == ["For Anastasia"]
    assert [home.files_holding(text) for text in ("surprise", "Anastasia", secret)] == [[]] * 3


def test_paging_loses_none_of_those_that_have_the_same_time(home, model):
    with home.running() as kith:
        kith.use(model)
        made = {kith.ask(text).conversation for text in "abc"}
    with closing(sqlite3.connect(Home(home.path).database(1))) as db, db:
        db.execute("UPDATE conversations SET updated = (SELECT max(updated) FROM conversations)")

    with home.running() as kith:
        first = kith.get(CONVERSATIONS, limit=2)
        rest = kith.get(CONVERSATIONS, before=first[-1]["updated"], before_id=first[-1]["id"])

    assert sorted(row["id"] for row in first + rest) == sorted(made)
