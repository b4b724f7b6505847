"""Editing, regenerating and steering, and switching between the versions of a turn."""

import re

from playwright.sync_api import expect

from tests.browser.person import (
    PHONE,
    box,
    button,
    clipboard,
    dialog,
    field,
    link,
    messages,
    posts,
    replies,
    send,
)
from tests.harness.kith import http_client
from tests.harness.model import Pause, ScriptedModel, call


def versions(page):
    return messages(page).get_by_role("group", name="Versions")


def test_an_edit_makes_a_version_and_the_old_one_comes_back_with_what_followed(
    kith, page, model, audit
):
    model.say("Take the 28.").say("At 05:40.").say("Take the 1.")
    first = kith.ask("Which tram in Lisbon?")
    kith.ask("When?", first.conversation)
    old = first.entries("message")[0]["id"]
    page.goto(f"/c/{first.conversation}")

    button(page, "Copy message").first.click()
    assert clipboard(page) == "Which tram in Lisbon?"
    button(page, "Edit").first.click()
    page.keyboard.type(" Never mind")
    audit(field(page, "Your words"))
    page.keyboard.press("Escape")
    expect(button(page, "Edit").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(field(page, "Your words")).to_have_value("Which tram in Lisbon?")
    field(page, "Your words").fill("Which tram in Porto?")
    page.keyboard.press("Enter")

    expect(replies(page)).to_have_text(["Take the 1."])
    expect(versions(page)).to_contain_text("2 / 2")
    new = kith.entries(first.conversation)[0]["id"]
    expect(link(page, "Compare")).to_have_attribute("href", f"/runs/{new}/{old}")
    expect(link(page, "Show the run")).to_have_attribute("href", f"/runs/{new}")
    audit(versions(page))
    button(page, "Previous version").click()
    expect(replies(page)).to_have_text(["Take the 28.", "At 05:40."])
    expect(versions(page)).to_contain_text("1 / 2")
    expect(button(page, "Previous version")).to_be_focused()


def test_regenerating_with_another_model_names_it_and_takes_over_a_change(
    kith, page, model, home, audit
):
    model.say(call("write_file", path="list.txt", content="figs")).say("Written.")
    page.goto(f"/c/{kith.ask('Write my list', answers=['once']).conversation}")
    home.write("list.txt", "figs, pears")

    with ScriptedModel() as other:
        kith.call("POST", "/api/models", {"name": "other", "url": other.url, "model": "scripted"})
        other.say("It is on your list.")
        button(page, "Regenerate with another model").click()
        audit(dialog(page, "Regenerate with another model"))
        page.get_by_role("button", name=re.compile("Ask other")).click()
        expect(replies(page)).to_have_text(["It is on your list."])

    expect(messages(page).get_by_text("Answered by other")).to_be_visible()
    expect(messages(page).get_by_text("not run again")).to_contain_text("list.txt")
    assert (home.workspace / "list.txt").read_text() == "figs, pears"


def test_a_search_result_in_a_hidden_version_switches_to_it(kith, page, model):
    model.say("Try quinces.").say("Try plums.").say("Try figs.")
    told = kith.ask("Which fruit?")
    kith.branch(told.entries("message")[0]["id"])

    page.goto(f"/c/{told.conversation}?entry={told.entries('reply')[0]['id']}")

    expect(replies(page)).to_have_text(["Try quinces."])
    expect(replies(page)).to_be_focused()
    button(page, "Regenerate").click()
    expect(replies(page)).to_have_text(["Try figs."])
    page.reload()
    expect(versions(page)).to_contain_text("3 / 3")


def test_buttons_always_show_on_a_phone_but_not_for_an_app_or_a_slash_command(kith, sign_in):
    page = sign_in(kith, viewport=PHONE, has_touch=True, is_mobile=True)
    conversation = kith.ask("Hello").conversation
    kith.ask("/compact", conversation)
    page.goto(f"/c/{conversation}")

    expect(replies(page)).to_have_count(2)
    for name in ("Edit", "Regenerate"):  # each is found once, so the command has none
        expect(button(page, name).locator("..")).to_have_css("opacity", "1")

    def open_one_begun_with(token, name):
        with http_client(kith.url, token) as app:
            body = {"model": "kith", "messages": [{"role": "user", "content": "From a script"}]}
            app.post("/v1/chat/completions", json=body, headers={"X-Kith-Conversation": name})
        page.goto(f"/c/{kith.get('/api/chat/conversations')[0]['id']}")
        expect(page.get_by_text("began this conversation through the API")).to_be_visible()

    open_one_begun_with(kith.token("mine", owner=True), "plans")
    sent = posts(page, "/versions")
    button(page, "Regenerate").dblclick()
    expect(versions(page)).to_contain_text("2 / 2")
    assert len(sent) == 1

    open_one_begun_with(kith.token(), "notes")
    expect(replies(page)).to_have_count(1)
    expect(messages(page).get_by_role("button")).to_have_accessible_name("Copy reply")
    expect(link(page, "Show the run")).to_have_count(1)


def steer(page, text):
    box(page).fill(text)
    box(page).press("Enter")


def test_a_reply_or_a_question_that_gave_way_reads_as_steered(page, model):
    model.say("Lisbon has", Pause()).say(call("write_file", path="a.txt", content="a")).say("Fine.")
    send(page, "Plan a trip")
    expect(replies(page)).to_have_text("Lisbon has")

    steer(page, "Make it Porto")
    expect(button(page, "Allow")).to_be_visible()
    steer(page, "No file, please")

    expect(replies(page)).to_have_text(["Lisbon has", "Fine."])
    page.reload()
    expect(messages(page).get_by_text("Steered by your next message")).to_have_count(2)
    expect(messages(page).get_by_text("Not run")).to_contain_text("a.txt")
    expect(messages(page)).not_to_contain_text(re.compile("Stopped|Failed|Not allowed|Try again"))


def test_a_step_of_a_steered_reply_runs_to_its_end_in_view(kith, page, model, home, sandbox):
    kith.set("approvals.mode", "edits")
    wait = "until [ -e go ]; do sleep 0.05; done; echo $((6 * 7)) photos"
    model.say(call("run_command", command=wait)).say("Both are done.")
    send(page, "Count them")
    expect(messages(page).get_by_text("Running").first).to_be_visible()

    steer(page, "And sort them")
    expect(messages(page).get_by_text("Steered by your next message")).to_be_visible()
    home.write("go", "")

    expect(messages(page).get_by_text("42 photos")).to_be_visible()
    expect(replies(page)).to_have_text(["Both are done."])
