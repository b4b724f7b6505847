"""A reply winds down at its budget, and goes on only when the person says so."""

import time

from tests.harness.model import call


def test_at_the_budget_the_model_sums_up_and_continuing_gives_as_much_again(kith, model):
    kith.set("budget.steps", 2)
    model.say(call("get_time")).say(call("get_time")).say("Two done, one left.")
    told = kith.ask("three things")

    assert (told.outcome, told.text) == ("done", "Two done, one left.")
    assert told.entries("notice")[0]["topic"] == "budget"
    assert "Call no tool now" in model.requests[-1]["messages"][-1]["content"]

    model.say(call("get_time")).say("All done.")
    more = kith.ask("continue", told.conversation)
    assert (more.statuses, more.entries("notice")) == (["done"], [])


def test_a_model_that_will_not_wind_down_is_summed_up_from_the_record(kith, model, home):
    kith.set("approvals.mode", "edits")
    kith.set("budget.steps", 1)
    model.say(*(call("write_file", path=name, content="") for name in "ab"))
    model.say(call("write_file", path="c", content=""))
    told = kith.ask("three files")

    assert [path.name for path in home.workspace.iterdir()] == ["a"]
    assert "budget of 1 step." in told.entries("notice")[0]["text"]
    done, left = told.text.split("Not done:")
    assert (done.split()[-1], left.split()[-1]) == ("a", "b")


def test_the_summing_up_fits_within_the_tokens_allowed(kith, model):
    kith.set("budget.tokens", 4000)
    for _ in range(20):
        model.say(call("get_time"))
    told = kith.ask("loop")

    used = sum(sum(r["usage"][part] for part in ("input", "output")) for r in told.entries("reply"))
    assert 2500 < used <= 4000
    assert "4,000 tokens" in told.entries("notice")[0]["text"]


def test_a_summing_up_that_would_pass_the_limit_is_not_asked_for(kith, model, home):
    kith.set("budget.tokens", 4000)
    home.write("long.txt", "a line of text\n" * 1000)
    model.say(call("read_file", path="long.txt"))
    told = kith.ask("read it")

    assert len(model.requests) == 1
    assert "Done so far:\n\n- Read long.txt" in told.text


def test_time_counts_work_and_not_the_wait_for_a_yes(kith, model, sandbox):
    kith.set("budget.seconds", 3)

    def slowly(_step):
        time.sleep(3.1)
        return "once"

    model.say(call("write_file", path="a", content="")).say(call("run_command", command="sleep 3"))
    told = kith.ask(
        "go", answers=lambda step: slowly(step) if "path" in step["arguments"] else "once"
    )

    assert told.statuses == ["done", "done"]
    assert "3 seconds" in told.entries("notice")[0]["text"]
