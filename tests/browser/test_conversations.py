"""Finding, renaming and deleting conversations, on a wide screen and on a phone."""

from playwright.sync_api import expect

from kith.store.record import PAGE
from tests.browser.person import (
    PHONE,
    box,
    button,
    choose_from_menu,
    field,
    link,
    messages,
    panel,
    replies,
    send,
)
from tests.harness.model import call


def long_conversation(kith):
    """It has more entries than one page holds. Only the first mentions quinces."""
    conversation = kith.ask("Pick the quinces").conversation
    for number in range(PAGE // 2 + 10):
        kith.ask(f"Note {number}.", conversation)
    kith.call("PATCH", f"/api/chat/conversations/{conversation}", {"title": "Garden"})
    return conversation


def test_a_conversation_is_renamed_and_then_deleted_for_good(kith, page):
    address = f"/c/{kith.ask('Hello').conversation}"
    page.goto(address)

    field(choose_from_menu(page, "Rename"), "Title").fill("Lisbon in March")
    page.keyboard.press("Enter")
    expect(link(page, "Lisbon in March")).to_be_visible()
    expect(page).to_have_title("Lisbon in March · Kith")

    button(choose_from_menu(page, "Delete"), "Cancel").click()
    expect(button(page, "Conversation menu")).to_be_focused()
    assert len(kith.get("/api/chat/conversations")) == 1
    button(choose_from_menu(page, "Delete"), "Delete").click()
    expect(page).to_have_url(f"{kith.url}/")
    expect(link(page, "Lisbon in March")).to_be_hidden()

    page.goto(address)
    expect(page.get_by_text("This conversation was deleted")).to_be_visible()


def test_earlier_messages_load_above_without_moving_the_view(kith, page):
    page.goto(f"/c/{long_conversation(kith)}")
    expect(replies(page)).to_have_count(PAGE // 2)

    messages(page).evaluate("(list) => list.scrollTo(0, 0)")

    expect(messages(page).get_by_text("Pick the quinces")).to_be_attached()
    expect(messages(page).get_by_text("Note 10.")).to_be_in_viewport()
    expect(button(page, "Load earlier messages")).to_be_hidden()


def test_search_opens_an_old_message_where_it_was_said(kith, page):
    long_conversation(kith)

    page.keyboard.press("Control+k")
    page.get_by_role("combobox").fill("quinces")
    expect(page.get_by_role("option")).to_contain_text(["Pick the quinces"])
    page.keyboard.press("Enter")

    expect(messages(page).get_by_text("Pick the quinces")).to_be_in_viewport()


def test_search_goes_to_a_settings_section_and_says_when_nothing_matches(kith, page):
    page.get_by_role("button", name="Search").click()
    page.get_by_role("combobox").fill('zebra" (*')
    expect(page.get_by_text("Nothing matches")).to_be_visible()

    page.get_by_role("combobox").fill("heal")
    page.keyboard.press("Enter")

    expect(page).to_have_url(f"{kith.url}/settings/health")


def test_the_side_panel_stays_closed_once_closed(kith, page):
    page.goto(f"/c/{kith.ask('Hello').conversation}")
    expect(panel(page)).to_contain_text("scripted")

    button(page, "Side panel").click()
    page.reload()

    expect(replies(page)).to_have_count(1)
    expect(panel(page)).to_be_hidden()


def test_a_phone_gets_tabs_and_nothing_wider_than_its_screen(kith, model, sign_in):
    page = sign_in(kith, viewport=PHONE, is_mobile=True, has_touch=True)
    wide = "x" * 300
    model.say(f"{wide}\n\n```\n{wide}\n```\n\n| a |\n|---|\n| {wide} |")
    model.say(call("write_file", path="a.txt", content=wide))
    tabs = page.get_by_role("navigation", name="Tabs")

    send(page, "Wide things")
    expect(button(page, "Copy reply")).to_be_visible()
    send(page, wide)

    for control in (button(page, "Don't"), box(page), tabs):
        expect(control).to_be_in_viewport(ratio=1)
    assert messages(page).evaluate("(list) => list.scrollWidth") <= PHONE["width"]
    expect(page.get_by_role("navigation", name="Sidebar")).to_be_hidden()
    expect(choose_from_menu(page, "About")).to_contain_text("Waiting for your answer")
    button(page, "Close").click()
    link(tabs, "Recent").click()
    expect(page.get_by_role("link", name="Wide things")).to_be_visible()
    link(tabs, "More").click()
    link(page, "Settings").click()
    expect(field(page, "Your name")).to_be_visible()
