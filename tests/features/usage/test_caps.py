"""The budgets that are counted in money, and the daily cap on background work."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.harness.kith import eventually
from tests.harness.model import call
from tests.harness.spending import counted, in_database, let_days_pass, set_price

ZONE = ZoneInfo("Asia/Kathmandu")
NOTES = "They are planning a long walk along the coast."


def test_a_reply_winds_down_before_it_passes_its_budget_in_dollars(kith, model):
    set_price(kith, "scripted", 100, 0)
    kith.set("budget.dollars", 0.45)
    for _ in range(3):
        counted(model, 1000, 10, "", [call("get_time")])
    counted(model, 1000, 10, "That is as far as I got.")
    told = kith.ask("Keep checking the clock")

    [notice] = told.entries("notice")
    assert (notice["topic"], "$0.45" in notice["text"]) == ("budget", True)
    assert told.text == "That is as far as I got."
    assert kith.get("/api/usage")["total"]["cost"] == pytest.approx(0.4)


def outgrow_the_window(kith):
    conversation = kith.ask("A long walk").conversation
    while not kith.ask("We walk along the coast. " * 100, conversation).entries("summary"):
        pass
    return conversation


def summary_due(home):
    # A job that is running still has its old row, so only a time ahead of now is news.
    sql = "SELECT due FROM work WHERE job = 'chat.write_summary' AND due > unixepoch() + 2"
    return in_database(home, sql)


@pytest.mark.parametrize("cap", [("background.tokens", 9000), ("background.dollars", 0.009)])
def test_background_work_past_its_cap_waits_for_the_persons_next_day(home, model, cap):
    with home.running() as kith:
        kith.use(model, window=4096)
        set_price(kith, "scripted", 1, 1)
        kith.set("timezone", ZONE.key)
        kith.set(*cap)
        outgrow_the_window(kith)
        counted(model, 8900, 50, NOTES)
        kith.set("background.wait", 0)
    with home.running() as kith:
        eventually(lambda: kith.get("/api/usage")["background"]["tokens"] == 8950)

        waiting = outgrow_the_window(kith)
        [(due,)] = eventually(lambda: summary_due(home))
        turns = sum("tools" in request for request in model.requests)
        assert len(model.requests) == turns + 1

    midnight = datetime.combine(datetime.now(ZONE).date() + timedelta(days=1), time(), ZONE)
    assert due == pytest.approx(midnight.timestamp(), abs=60)

    let_days_pass(home, 1)
    counted(model, 700, 50, NOTES)
    with home.running() as kith:
        eventually(lambda: NOTES in [entry.get("text") for entry in kith.entries(waiting)])
        assert kith.get("/api/usage")["background"]["tokens"] == 750
