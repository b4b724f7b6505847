"""Ordinary tasks, and how many cards each needs in the default mode.

The person answers "for this task" where that is on offer. docs/safety.md publishes the counts.
"""

import re
from pathlib import Path

import pytest

from tests.harness import services
from tests.harness.model import call

pytestmark = pytest.mark.usefixtures("sandbox")
REVIEW, TABLE, MAKER = (
    "https://kit.example/kettles",
    "https://kit.example/table",
    "https://pot.example/",
)


def read(path):
    return call("read_file", path=path)


def page(url):
    return call("read_page", url=url)


def search(query):
    return call("web_search", query=query)


def run(command, **more):
    return call("run_command", command=command, **more)


def write(path, content):
    return call("write_file", path=path, content=content)


# Each task: its name in the docs, the message, the model's calls, and the cards that it needs.
TASKS = [
    (
        "Research: two searches, two results and a link inside one",
        "Which kettle should I buy?",
        [search("best kettle"), page(REVIEW), page(TABLE), search("quiet kettle"), page(MAKER)],
        0,
    ),
    ("Sum up a link, and follow a link in it", f"Sum up {REVIEW}", [page(REVIEW), page(TABLE)], 0),
    (
        "List, search and read the workspace",
        "When does my lease end?",
        [call("list_files"), call("search_files", text="lease"), read("home/lease.txt")],
        0,
    ),
    (
        "Check a file against the web, in the words of your message",
        "Is the rent in my lease normal for Porto?",
        [read("home/lease.txt"), search("average rent in Porto"), page(REVIEW)],
        0,
    ),
    (
        "Three searches with words from a file",
        "Find out about the street in my lease",
        [read("home/lease.txt"), *map(search, ("Rua Nova", "Rua Nova 4 noise", "rent of 950"))],
        1,
    ),
    (
        "The weather, and how the computer is doing",
        "Give me the forecast for Lisbon and my free disk space",
        [call("get_weather", place="Lisbon"), call("get_computer_stats")],
        0,
    ),
    (
        "Fix a bug: run, read, edit, write, run again",
        "Make the check pass",
        [
            *(run("sh check.sh"), read("check.sh")),
            call("edit_file", path="check.sh", old="exit 1", new="exit 0"),
            *(write("CHANGES.txt", "Fixed."), run("sh check.sh")),
        ],
        1,
    ),
    (
        "Tidy a folder: two moves and a deletion",
        "Tidy up my workspace",
        [
            call("list_files"),
            call("move_file", path="check.sh", to="scripts/check.sh"),
            call("move_file", path="home/lease.txt", to="papers/lease.txt"),
            call("delete_file", path="home"),
        ],
        1,
    ),
    (
        "Research, then save and correct notes",
        "Look up kettles and save notes",
        [
            *(search("kettle"), page(REVIEW), write("kettles.md", "Steel.")),
            call("edit_file", path="kettles.md", old="Steel", new="Glass"),
        ],
        1,
    ),
    (
        "Work out a sum with two throwaway programs",
        "What is 17% of 2,300?",
        [call("run_code", language="shell", code=f"echo $((2300 * {n} / 100))") for n in (17, 83)],
        1,
    ),
    (
        "Read three files in a folder outside the workspace",
        "Compare the offers in ~/Downloads",
        [call("list_files", path="~/Downloads"), *(read(f"~/Downloads/{n}.txt") for n in "abc")],
        1,
    ),
]


@pytest.mark.parametrize(("name", "message", "calls", "cards"), TASKS, ids=[t[0] for t in TASKS])
def test_a_task_needs_few_cards(kith, model, home, web, name, message, calls, cards):
    home.write("home/lease.txt", "The lease of Rua Nova 4 ends on 31 May. The rent is 950.")
    home.write("check.sh", "exit 1\n")
    (home.user / "Downloads").mkdir()
    for offer in "abc":
        (home.user / "Downloads" / f"{offer}.txt").write_text(f"Offer {offer}")
    web.serve(REVIEW, '<p>We tried ten kettles. See <a href="/table">the table</a>.</p>')
    web.serve(TABLE, "<p>Steel came first.</p>")
    web.serve(MAKER, "<p>Ours is quiet.</p>")
    services.duckduckgo(web, [(REVIEW, "Kettles", "Ten tried"), (MAKER, "Pot", "Quiet")])
    services.open_meteo(web)
    for each in calls:
        model.say(each)

    told = kith.ask(
        message, answers=lambda s: "task" if "task" in s["approval"]["answers"] else "once"
    )

    assert told.statuses == ["done"] * len(calls)
    assert len(told.asked) == cards
    published = (Path(__file__).parents[2] / "docs" / "safety.md").read_text("utf-8")
    assert re.search(rf"\| {re.escape(name)} \| {len(calls)} \| {cards} \|", published)
