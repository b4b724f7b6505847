"""What Kith itself says in a conversation: summaries, budgets, failures, and links into the app."""

import re

from playwright.sync_api import expect

from tests.browser.person import button, dialog, link, messages, posts, replies, send
from tests.harness.model import ScriptedModel, call


def test_the_ring_summarises_and_the_summary_can_be_read_undone_and_redone(
    kith, page, model, audit
):
    conversation = None
    for number in range(5):
        conversation = kith.ask(f"Note {number}. " + "figs " * 700, conversation).conversation
    model.say("They are fond of figs, and said so three times.")
    page.goto(f"/c/{conversation}")
    ring = page.get_by_role("button", name=re.compile("window is .* full"))
    full = ring.get_attribute("aria-label")

    ring.click()
    expect(page.get_by_role("dialog")).to_contain_text("of 32,768 tokens")
    audit(page.get_by_role("dialog"))
    button(page, "Summarise now").click()

    expect(replies(page).last).to_contain_text("are summarised")
    expect(ring).not_to_have_attribute("aria-label", full)
    audit(messages(page).get_by_text("Earlier messages were summarised"))
    button(page, "Show summary").click()
    summary = dialog(page, "Summary of the earlier messages")
    expect(summary).to_contain_text(re.compile("Nothing was deleted.*by scripted.*fond of figs"))
    button(summary, "Close").click()
    button(page, "Undo the summary").click()
    expect(ring).to_have_attribute("aria-label", full)
    button(page, "Redo the summary").click()
    expect(ring).not_to_have_attribute("aria-label", full)


def test_a_reply_at_its_budget_can_be_continued_once(kith, page, model, audit):
    kith.set("budget.steps", 1)
    model.say(call("list_files")).say("I looked, and the sorting is left.").say("Sorted.")

    send(page, "Sort my files")

    audit(button(page, "Continue with more"))
    expect(messages(page)).to_contain_text(re.compile("is left.*Budget reached.*of 1 step", re.S))
    expect(messages(page)).not_to_contain_text("Say “continue”")
    expect(link(page, "Change budgets")).to_have_attribute("href", "/settings/general#budget.steps")
    sent = posts(page, "/api/chat/turns")
    button(page, "Continue with more").dblclick()
    expect(replies(page).last).to_have_text("Sorted.")
    assert len(sent) == 1
    assert model.last_prompt.endswith("Continue.")
    expect(button(page, "Continue with more")).to_be_hidden()


def test_a_claim_with_no_step_is_quoted_under_its_reply(page, model, audit):
    model.say("Sure. I have saved the list to figs.txt.").say("Sorry, nothing is stored yet.")

    send(page, "Keep my list")

    expect(replies(page)).to_have_count(2)
    expect(replies(page).first).to_contain_text("No step did this: I have saved the list")
    expect(replies(page).last).not_to_contain_text("No step")
    audit(replies(page))


def test_a_wrong_key_leads_to_the_models_and_a_fallback_is_noted(kith, page, model, audit):
    model.refuse(401, "Incorrect API key").refuse(401, "Incorrect API key")
    send(page, "Hello")
    expect(link(page, "Change the key")).to_have_attribute("href", "/settings/models")

    with ScriptedModel() as spare:
        kith.call("POST", "/api/models", {"name": "spare", "url": spare.url, "model": "scripted"})
        kith.call("PUT", "/api/models/fallbacks", {"models": ["spare"]})
        spare.say("Here instead.")
        button(page, "Try again").click()
        expect(replies(page)).to_have_text("Here instead.")

    note = messages(page).get_by_role("group").filter(has_text="spare took over from scripted.")
    expect(note.get_by_text("key")).to_be_hidden()
    note.get_by_text("Why?").click()
    audit(note.get_by_text("key"))


def test_a_link_opens_a_page_of_the_app_and_nothing_else_of_its_host(kith, page, model):
    barred = [
        "/api/sign-in",
        "/signin",
        "/v1/models",
        "//other.example",
        r"/\other.example",
        "/&#47;other.example",
        "/&#9;/other.example",
        "/help/../api/events",
        "/help/%2e%2e/api/events",
        f"{kith.url}/api/events",
        f"{kith.url}/help/../signin",
        f"{kith.url}//other.example",
    ]
    model.say(*(f"[no]({to}) " for to in barred), "[Budgets](/settings/general#budget.steps)")
    send(page, "Tell me a story")
    expect(replies(page)).to_have_text("no " * len(barred) + "Budgets")
    expect(replies(page).locator("a")).to_have_text(["Budgets"])
    page.evaluate("window.sameDocument = true")

    link(page, "Budgets").click()

    expect(page).to_have_url(f"{kith.url}/settings/general#budget.steps")
    assert page.evaluate("window.sameDocument")
