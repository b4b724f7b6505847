"""Finding one's way: the list of commands, Help, Ctrl+K, and changing a setting by asking."""

import re

from playwright.sync_api import expect

from tests.browser.person import box, button, field, link, messages, replies, send
from tests.harness.model import DEFAULT_REPLY, call


def search(page, words, name):
    page.keyboard.press("Control+k")
    page.get_by_role("dialog").get_by_role("combobox").fill(words)
    page.get_by_role("option", name=name).first.click()


def test_a_slash_opens_the_commands_and_keys_pick_one(page, model):
    options = page.get_by_role("listbox", name="Commands").get_by_role("option")
    box(page).press_sequentially("/")
    expect(options.first).to_contain_text("/help")
    box(page).press("ArrowUp")
    expect(options.last).to_have_attribute("aria-selected", "true")
    box(page).press("Escape")
    expect(options).to_have_count(0)

    box(page).press_sequentially("he")
    expect(options).to_have_count(1)
    box(page).press("Tab")
    expect(box(page)).to_have_value("/help ")
    box(page).press("Enter")

    expect(replies(page)).to_contain_text("/compact")
    assert model.requests == []


def test_new_stays_private_and_off_the_record(kith, page):
    old = kith.ask("Hush", private=True, off_record=True).conversation
    page.goto(f"/c/{old}")
    send(page, "/new Another matter")

    expect(page).to_have_url(re.compile(f"/c/(?!{old})off-"))
    expect(replies(page)).to_have_text(DEFAULT_REPLY)
    expect(messages(page)).not_to_contain_text("/new")
    send(page, "/new")
    expect(page).to_have_url(f"{kith.url}/?private=1&off_record=1")
    expect(box(page)).to_have_value("")


def test_an_answers_link_leads_to_the_setting_which_takes_decimals(kith, page):
    send(page, "Where is the setting for dollars for one reply?")
    link(page, "US dollars for one reply").click()

    dollars = field(page, "US dollars for one reply")
    expect(dollars).to_be_focused()
    expect(dollars).to_be_in_viewport()
    dollars.fill("0,75")
    dollars.press("Enter")
    expect(page.get_by_text("US dollars for one reply saved")).to_be_visible()
    assert kith.get("/api/settings/budget.dollars")["value"] == 0.75
    dollars.fill("0.6")
    page.reload()
    expect(dollars).to_have_value("0.6")


def test_the_manual_is_searched_and_its_pages_link_to_each_other(page):
    link(page, "Help").click()
    field(page, "Search Help").press_sequentially("terminal off-record")
    link(page, "Terminal").click()
    link(page, "such a conversation").click()

    expect(page.get_by_role("heading", name="Safety", exact=True)).to_be_visible()
    expect(page.get_by_role("heading", name="Privacy", exact=True)).to_be_in_viewport()


def test_search_reaches_settings_actions_help_and_what_was_opened_last(page):
    search(page, "zone", "Time zone")
    expect(field(page, "Time zone")).to_be_focused()
    search(page, "light", "Day theme")
    expect(page.locator("html")).to_have_attribute("data-theme", "day")
    search(page, "deny list", "Safety: The deny list")
    expect(page.get_by_role("heading", name="The deny list")).to_be_in_viewport()

    page.keyboard.press("Control+k")
    last = page.get_by_role("group", name="Opened last").get_by_role("option")
    expect(last).to_contain_text(["Day theme", "Time zone"])

    for words in ("fallback", "price", "consent", "coding model"):
        page.get_by_role("dialog").get_by_role("combobox").fill(words)
        first = page.get_by_role("dialog").get_by_role("option").first
        expect(first).to_contain_text("Usage and costs" if words == "price" else "Models")


def test_search_runs_a_command_and_keeps_the_draft(kith, page):
    page.goto(f"/c/{kith.ask('Hello').conversation}")
    box(page).fill("the dates")

    search(page, "/tools", "List the tools")
    expect(replies(page).last).to_contain_text("Get the weather")
    search(page, "compact", "Summarise")

    expect(box(page)).to_have_value("/compact the dates")
    expect(box(page)).to_be_focused()


def test_a_budget_is_changed_by_asking(kith, page, model):
    change = {"key": "budget.dollars", "value": 0.25}
    model.say(call("use_tool", name="list_settings", arguments={}))
    model.say(call("use_tool", name="change_setting", arguments=change)).say("That is set.")
    send(page, "Lower the budget to 25 cents a reply")
    expect(messages(page)).to_contain_text("Change “US dollars for one reply”?")
    expect(messages(page)).to_contain_text(re.compile(r"\$2\.00.*\$0\.25"))
    assert kith.get("/api/settings/budget.dollars")["value"] == 2
    button(page, "Allow").click()

    expect(replies(page).last).to_contain_text("That is set.")
    assert kith.get("/api/settings/budget.dollars")["value"] == 0.25
    assert "change_setting" in model.requests[0]["messages"][-1]["content"]
    assert "budget.dollars: US dollars for one reply (number). Counted" in model.last_prompt
