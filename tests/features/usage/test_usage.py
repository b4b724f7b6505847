"""What was used, by day, model, purpose and conversation."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.harness.kith import http_client
from tests.harness.model import call
from tests.harness.spending import add_remote, counted, let_days_pass, set_price


def by_name(rows):
    return {row["name"]: (row["input"] + row["output"], row["cost"]) for row in rows}


def test_usage_is_told_by_day_model_and_purpose(home, model):
    with home.running() as kith:
        kith.set("timezone", "Pacific/Kiritimati")
        kith.use(model, "proxied")
        set_price(kith, "proxied", 2, 10)
        counted(model, 500_000, 100_000)
        kith.ask("Hello there")
    let_days_pass(home, 7)

    with home.running() as kith:
        counted(model, 1000, 100)
        with http_client(kith.url, kith.token()) as app:
            body = {"model": "kith", "messages": [{"role": "user", "content": "Hi"}]}
            app.post("/v1/chat/completions", json=body)
        kith.use(model, "here")
        counted(model, 300, 30)
        kith.ask("Hello there")
        week, month = kith.get("/api/usage"), kith.get("/api/usage", days=30)
        words = home.run("usage", "--days", "30").stdout

    assert by_name(week["models"]) == {"proxied": (1100, 0.003), "here": (330, 0)}
    assert by_name(week["purposes"]) == {"apps": (1100, 0.003), "talking": (330, 0)}
    assert [day["calls"] for day in month["days"]] == [0] * 22 + [1] + [0] * 6 + [2]
    assert month["days"][-1]["day"] == str(datetime.now(ZoneInfo("Pacific/Kiritimati")).date())
    assert month["total"]["cost"] == pytest.approx(2.003)
    assert words.startswith("The last 30 days: 601,430 tokens, $2.00\n")
    assert "Conversations" in words
    assert "free" in words


def test_a_model_with_no_price_is_never_said_to_be_free(kith, home, model, web):
    kith.ask("Hello there")
    add_remote(kith, web, model, "far")
    kith.call("POST", "/api/models/far/use")
    counted(model, 1000, 100)
    conversation = kith.ask("Hello there").conversation

    report = home.json("usage", "--days", "1")
    assert report["total"]["cost"] is None
    assert by_name(report["models"])["far"] == (1100, None)
    assert "This conversation: 1,100 tokens, price unknown" in kith.ask("/usage", conversation).text

    set_price(kith, "far", 1000, 0)
    counted(model, 1000, 100)
    kith.ask("And again", conversation)
    assert (
        "This conversation: 2,200 tokens, at least $1.00" in kith.ask("/usage", conversation).text
    )


def test_a_list_price_counts_until_the_person_sets_their_own(kith, model, web):
    add_remote(kith, web, model, "fast", "https://api.groq.com/openai/v1", "openai/gpt-oss-20b")
    kith.call("POST", "/api/models/fast/use")

    def cost_of_a_million_tokens():
        counted(model, 1_000_000, 0)
        return kith.ask("Hello there").entries("reply")[-1]["usage"]["cost"]

    assert cost_of_a_million_tokens() == 0.17
    assert set_price(kith, "fast", 0, 0)["source"] == "own"
    assert cost_of_a_million_tokens() == 0
    assert kith.call("PUT", "/api/usage/prices/fast", {"price": None})["source"] == "list"
    assert cost_of_a_million_tokens() == 0.17


def test_a_price_stays_with_its_model_and_must_be_a_real_amount(kith, model):
    set_price(kith, "scripted", 1, 2)
    for wrong in (-1, "free", "NaN", 1e9):
        body = {"price": {"input": wrong, "output": 1}}
        assert kith.http.put("/api/usage/prices/scripted", json=body).is_client_error
    assert kith.http.put("/api/usage/prices/nobody", json={"price": None}).status_code == 404
    assert kith.http.get("/api/usage?days=0").is_client_error
    assert kith.get("/api/usage/prices")["models"][0]["price"]["output"] == 2

    kith.call("POST", "/api/models", {"name": "scripted", "url": model.url, "model": "another"})
    assert kith.get("/api/usage/prices")["models"][0]["source"] == "local"


def test_changing_a_price_needs_the_pin_since_budgets_rest_on_it(kith):
    set_price(kith, "scripted", 1, 2)
    token = kith.token(owner=True)
    kith.call("PUT", "/api/access/pin", {"pin": "2468"})
    with http_client(kith.url, token) as owner:
        refused = owner.put("/api/usage/prices/scripted", json={"price": None})
    assert refused.json()["error"]["code"] == "pin_needed"


def test_a_conversation_counts_every_version_and_no_reply_twice(kith, model):
    set_price(kith, "scripted", 1000, 0)
    counted(model, 100, 10, calls=[call("get_time")])
    counted(model, 200, 20)
    told = kith.ask("Is it too late to call?")
    counted(model, 400, 40)
    last = told.entries("reply")[-1]
    entries = kith.branch(last["turn"], before=last["id"])
    assert any(entry["kind"] == "reply" and entry["copy_of"] for entry in entries)
    counted(model, 1000, 0)
    other = kith.ask("Something else").conversation
    kith.call("DELETE", f"/api/chat/conversations/{other}")

    assert kith.get(f"/api/usage/conversations/{told.conversation}")["calls"] == 3
    assert kith.ask("/usage", told.conversation).text == (
        "- Today: 1,770 tokens, $1.70\n- This conversation: 770 tokens, $0.70"
    )
    assert len(model.requests) == 4
