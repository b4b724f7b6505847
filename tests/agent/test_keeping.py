"""What was sent to a model is kept exactly, once, and no longer than the person wants."""

import json
import sqlite3
from contextlib import closing

from PIL import Image

from kith.agent.keeping import DAY
from kith.store.home import Home
from tests.harness import services
from tests.harness.elsewhere import model_at
from tests.harness.kith import eventually
from tests.harness.model import Pause, call

ONLY_IN_REQUESTS = "The person's name is Jo."


def kept(kith, turn):
    calls = kith.get(f"/api/runs/{turn}")["kept"]
    return [kith.get(f"/api/runs/{turn}/sent/{each['call']}") for each in calls]


def turn_of(told):
    return told.events[0]["turn"]


def as_received(request):
    """A request that the scripted server got, in the form in which one is kept."""
    rules, *messages = request["messages"]
    results = {m["tool_call_id"]: m["content"] for m in messages if m["role"] == "tool"}
    history = [
        {
            "role": message["role"],
            "text": message["content"] or "",
            "pictures": [],
            "calls": [
                {"id": made["id"], **made["function"], "result": results[made["id"]]}
                for made in message.get("tool_calls", ())
            ],
        }
        for message in messages
        if message["role"] != "tool"
    ]
    tools = [tool["function"] for tool in request.get("tools", ())]
    return {"rules": rules["content"], "tools": tools, "history": history}


def sql(home, statement, *values):
    """Only while Kith is stopped: closing a database here would drop the server's locks."""
    with closing(sqlite3.connect(Home(home.path).database(1))) as db, db:
        return db.execute(statement, values).fetchall()


def age(home, turn, days):
    sql(home, "UPDATE sent_requests SET time = time - ? WHERE turn = ?", days * DAY, turn)


def expiry_jobs(home):
    return sql(home, "SELECT due - strftime('%s') FROM work WHERE job = 'runs.expire'")


def test_every_request_is_kept_as_the_server_received_it(home, model):
    """Across two conversations, summaries, a changed prefix, a branch and a restart."""
    model.listing["context_length"] = 4096
    home.write("long.txt", 'A line about trams, 電車 and "quotes".\n' * 60)
    turns, conversations = [], [None, None]
    for name in ("Jo", "Sam"):
        with home.running() as kith:
            if name == "Jo":
                kith.use(model)
            kith.set("name", name)
            for n in range(18):
                model.say("Looking.", call("read_file", path="long.txt")).say("Yes. " * 90)
                told = kith.ask(f"Question {n}", conversations[n % 5 == 0])
                conversations[n % 5 == 0] = told.conversation
                turns.append(turn_of(told))
            turns.append(kith.branch(turns[-2], text="Another question")[-1]["turn"])

    with home.running() as kith:
        assert "summary" in [entry["kind"] for entry in kith.entries(conversations[0])]
        prompts = [prompt for turn in turns for prompt in kept(kith, turn)]
    assert prompts == [as_received(request) for request in model.requests]


def test_what_each_request_repeats_is_stored_once(kith, model):
    conversation = None
    for n in range(30):
        conversation = kith.ask(f"Message {n}. " + "word " * 100, conversation).conversation
    assert kith.get("/api/runs")["bytes"] < 2 * len(json.dumps(model.requests[-1]))


def test_refused_failed_and_stopped_calls_are_kept_too(kith, model):
    model.refuse(400, "This model's maximum context length is 32768 tokens").refuse(401, "Bad key")
    failed = kith.ask("Hello")
    assert failed.outcome == "failed"
    assert kept(kith, turn_of(failed)) == [as_received(each) for each in model.requests]
    assert len(model.requests) == 2

    model.say("Half", pause := Pause())
    conversation = kith.begin("Tell me")
    pause.reached.wait()
    kith.call("POST", f"/api/chat/conversations/{conversation}/stop")
    assert kept(kith, kith.entries(conversation)[0]["id"]) == [as_received(model.requests[-1])]


def test_it_reaches_the_disk_unasked_and_goes_with_its_conversation(kith, home):
    kith.set("name", "Jo")
    conversation = kith.ask("Hello").conversation
    eventually(lambda: home.files_holding(ONLY_IN_REQUESTS))

    kith.ask("This one is still in memory", conversation)
    kith.call("DELETE", f"/api/chat/conversations/{conversation}")
    assert kith.get("/api/runs") == {"bytes": 0, "oldest": None}
    eventually(lambda: not home.files_holding(ONLY_IN_REQUESTS))


def test_a_server_that_runs_for_one_command_keeps_it(home, model):
    with home.running() as kith:
        kith.use(model)
    home.json("ask", "Hello")
    row, totals = home.run("run", 1).stdout.splitlines()
    assert totals.startswith("1 call to scripted, 0 steps")
    assert home.json("run", 1, "--sent", row.split()[0]) == as_received(model.requests[0])


def test_nothing_is_kept_off_the_record_or_when_switched_off(kith, home):
    kith.set("name", "Jo")
    assert kept(kith, turn_of(kith.ask("Hello", off_record=True))) == []
    kith.set("runs.keep", "off")
    assert kept(kith, turn_of(kith.ask("Hello"))) == []
    assert not home.files_holding(ONLY_IN_REQUESTS)


def test_a_request_that_could_not_leave_is_not_shown_as_sent(kith, web):
    with model_at(web, "https://far.example/v1") as far:
        kith.use(far, "far")
        assert kept(kith, turn_of(kith.ask("Hello")))
        kith.set("privacy.local_only", True)
        assert kept(kith, turn_of(kith.ask("Hello"))) == []
        assert len(far.requests) == 1


def test_a_picture_is_kept_by_name_only(kith, model, home):
    Image.effect_noise((400, 300), 90).save(home.workspace / "noise.png")
    told = kith.ask("What is @noise.png")

    [prompt] = kept(kith, turn_of(told))
    assert prompt["history"][-1]["pictures"][0]["step"] == told.steps[0]["id"]
    assert kith.get("/api/runs")["bytes"] < len(json.dumps(model.requests[-1])) / 5


def test_a_secret_that_a_model_repeats_is_not_kept(kith, model):
    kith.set("web.brave_key", services.KEY)
    model.say(f"Is it {services.KEY}?")
    told = kith.ask("No", kith.ask("Guess").conversation)
    guess = kept(kith, turn_of(told))[0]["history"][1]["text"]
    assert guess.startswith("Is it ")
    assert services.KEY not in guess


def test_deleting_run_history_needs_the_pin_and_erases_only_that(kith, model, home):
    kith.set("name", "Jo")
    told = kith.ask("Hello")
    entries = kith.entries(told.conversation)
    kith.call("PUT", "/api/access/pin", {"pin": "2468"})
    assert kith.get("/api/runs")["bytes"]
    assert home.files_holding(ONLY_IN_REQUESTS)

    with kith.browser() as browser:
        shortened = browser.put("/api/settings/runs.keep", json={"value": "off"})
        for refusal in (browser.delete("/api/runs"), shortened):
            assert refusal.json()["error"]["code"] == "pin_needed"
        assert browser.delete("/api/runs", headers={"X-Kith-Pin": "2468"}).is_success

    assert not home.files_holding(ONLY_IN_REQUESTS)
    assert kith.entries(told.conversation) == entries
    assert kith.get(f"/api/runs/{turn_of(told)}")["entries"] == entries[1:]
    gone = kith.http.get(f"/api/runs/{turn_of(told)}/sent/{entries[1]['id']}")
    assert gone.status_code == 404
    assert "not kept" in gone.text
    later = kith.ask("Again", told.conversation)
    assert kept(kith, turn_of(later)) == [as_received(model.requests[-1])]


def two_turns(home, model):
    """Only the first one's request holds ONLY_IN_REQUESTS."""
    with home.running() as kith:
        kith.use(model)
        kith.set("name", "Jo")
        first = kith.ask("First")
        kith.set("name", "Sam")
        return turn_of(first), turn_of(kith.ask("Second", first.conversation))


def test_an_old_request_expires_by_itself_and_a_later_one_stays_whole(home, model):
    old, new = two_turns(home, model)
    [(due,)] = expiry_jobs(home)
    assert round(due / DAY) == 90
    age(home, old, 91)
    age(home, new, 80)
    sql(home, "UPDATE work SET due = 0 WHERE job = 'runs.expire'")
    assert home.files_holding(ONLY_IN_REQUESTS)

    with home.running() as kith:
        eventually(lambda: not home.files_holding(ONLY_IN_REQUESTS))
        assert kept(kith, old) == []
        assert kept(kith, new) == [as_received(model.requests[-1])]
    assert [round(due / DAY) for (due,) in expiry_jobs(home)] == [10]


def test_shortening_the_time_takes_effect_at_once(home, model):
    old, new = two_turns(home, model)
    age(home, old, 40)
    with home.running() as kith:
        assert kept(kith, old)
        kith.set("runs.keep", "month")
        eventually(lambda: not home.files_holding(ONLY_IN_REQUESTS))
        assert kept(kith, old) == []
        assert kept(kith, new)


def test_no_job_waits_while_nothing_can_expire(home, model):
    with home.running() as kith:
        kith.use(model)
        kith.ask("Hello")
        kith.call("DELETE", "/api/runs")
    assert expiry_jobs(home) == []

    with (home.path / "config.toml").open("a") as config:
        config.write('\n[runs]\nkeep = "always"\n')
    with home.running() as kith:
        assert kept(kith, turn_of(kith.ask("Hello")))
    assert expiry_jobs(home) == []


def test_past_the_cap_the_oldest_go_first(kith, model):
    model.listing["context_length"] = 200_000
    kith.use(model, "large")
    kith.set("runs.megabytes", 1)
    turns = [turn_of(kith.ask(f"{n} " + "word " * 30_000)) for n in range(9)]

    assert 700_000 < kith.get("/api/runs")["bytes"] <= 1_000_000
    is_kept = [bool(kept(kith, turn)) for turn in turns]
    assert is_kept == sorted(is_kept)
    assert not is_kept[0]
    assert kept(kith, turns[-1]) == [as_received(model.requests[-1])]
