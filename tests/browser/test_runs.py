"""Reading a run, branching from a step of it, choosing between versions, and its history."""

import json

from playwright.sync_api import expect

from tests.browser.person import button, clipboard, dialog, field, link, row
from tests.harness.model import Pause, call


def open_run(page, told):
    page.goto(f"/runs/{told.events[0]['turn']}")


def version(page, number):
    return page.get_by_role("region", name=f"Version {number}", exact=True)


def steps_of(page, number):
    return page.get_by_role("region", name=f"Version {number}, step by step")


def test_a_run_shows_decisions_and_what_was_sent(kith, model, page, audit):
    model.say(call("write_file", path="list.txt", content="<b>tea</b>")).say("It is written.")
    open_run(page, kith.ask("Write my list", answers=["once"]))

    step = row(page, "Needed a yes")
    expect(step).to_contain_text("Allowed once from")
    expect(step).to_contain_text("<b>tea</b>")
    expect(page.get_by_text("Budget: 25", exact=True)).to_be_visible()
    audit(row(page, "It is written.").get_by_text("tokens in"))

    button(page, "What was sent").last.click()
    sent = dialog(page, "What was sent to scripted")
    audit(sent.get_by_text("Write my list"))
    button(sent, "Copy as JSON").click()
    assert json.loads(clipboard(page))["rules"] == model.requests[-1]["messages"][0]["content"]


def test_a_branch_is_followed_live_compared_and_chosen(kith, model, home, page, audit):
    home.write("tram.txt", "05:40")
    model.say(call("read_file", path="tram.txt")).say("The first tram leaves at dawn.")
    told = kith.ask("When is the first tram?")
    kith.ask("Thank you", told.conversation)
    open_run(page, told)

    button(page, "Branch from here").last.click()
    expect(button(page, "Replay unchanged")).to_be_enabled()
    page.get_by_role("textbox", name="Result of").fill("12:00")
    audit(button(page, "Run the branch"))
    model.say(call("write_file", path="plan.txt", content="Sleep in"))
    model.say("The first tram ", pause := Pause(), "leaves at noon.")
    button(page, "Run the branch").dblclick()

    first, second, steps = version(page, 1), version(page, 2), steps_of(page, 2)
    expect(row(steps, "Result changed")).to_contain_text("Taken over, not run again")
    button(steps, "Allow").click()
    expect(second.get_by_text("The first tram")).to_be_visible()
    expect(button(steps, "Stop")).to_be_visible()
    pause.release()
    expect(second.get_by_role("mark")).to_have_text("noon")
    expect(first.get_by_role("mark")).to_have_text("dawn")
    assert "12:00" in model.last_prompt
    audit(second.get_by_text("In the conversation"))

    button(first, "Use this one").click()
    expect(first.get_by_text("In the conversation")).to_be_visible()
    assert "Thank you" in [entry.get("text") for entry in kith.entries(told.conversation)]
    link(first, "Version 1").click()
    link(page, "Compare with version 2").click()
    expect(button(second, "Use this one")).to_be_visible()


def test_a_call_that_failed_can_be_branched_to_another_model(kith, model, page):
    kith.call("POST", "/api/models", {"name": "spare", "url": model.url, "model": "scripted"})
    model.refuse(401, "Bad key")
    open_run(page, kith.ask("Hello"))
    expect(page.get_by_role("heading", name="The run failed")).to_be_visible()

    button(row(page, "No answer"), "Branch from here").click()
    field(page, "Your message").fill(" ")
    button(page, "Run the branch").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("message is empty")
    field(page, "Your message").fill("Hello again")
    field(page, "Model").select_option("spare")
    button(page, "Run the branch").click()

    expect(steps_of(page, 2).get_by_role("heading", name="Asked spare")).to_be_visible()
    expect(version(page, 2)).to_contain_text("Hello again")
    expect(version(page, 1)).to_contain_text("It ended with no answer.")


def test_history_is_shortened_and_deleted_and_the_run_stays(kith, page, audit):
    told = kith.ask("Hello")
    page.goto("/settings/runs")
    audit(page.get_by_text("of 200 MB used"))
    page.get_by_role("radio", name="30 days").click()
    button(page, "Change and delete").click()
    expect(page.get_by_role("radio", name="30 days")).to_be_checked()

    button(page, "Delete run history").click()
    button(page, "Delete").click()
    expect(page.get_by_text("Nothing is kept")).to_be_visible()
    open_run(page, told)
    expect(row(page, "Hello from the script.")).to_contain_text("no longer kept")
