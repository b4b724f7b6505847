"""Kith asking before it acts, and showing what came of each step."""

from playwright.sync_api import expect

from tests.browser.person import button, link, messages, panel, replies, send
from tests.harness.model import call

BEFORE = "## Getting around\nTram times: look up\n"
AFTER = "## Getting around\nTram 28: from 05:40\n"


def ask_to_change_the_notes(page, home, model):
    notes = home.write("trips/lisbon.md", BEFORE)
    model.say(call("write_file", path="trips/lisbon.md", content=AFTER)).say("That's that.")
    send(page, "Put the tram times in my notes")
    return notes, messages(page).get_by_role("group", name="trips/lisbon.md")


def test_a_change_shows_its_diff_and_happens_only_once_allowed(page, home, model):
    notes, card = ask_to_change_the_notes(page, home, model)

    expect(card).to_contain_text("-Tram times: look up+Tram 28: from 05:40")
    expect(card.get_by_role("timer")).to_contain_text(":")
    expect(panel(page)).to_contain_text("Waiting for your answer")
    assert notes.read_text() == BEFORE
    button(card, "Allow").click()

    expect(replies(page)).to_have_text("That's that.")
    assert notes.read_text() == AFTER
    expect(panel(page).get_by_role("listitem")).to_have_text("trips/lisbon.mdchanged")
    expect(messages(page)).not_to_contain_text("write_file")
    messages(page).locator("summary").click()
    expect(messages(page)).to_contain_text("write_file")


def test_a_denied_change_is_not_made_and_says_so(page, home, model):
    notes, card = ask_to_change_the_notes(page, home, model)

    button(card, "Don't").click()

    expect(replies(page)).to_have_text("That's that.")
    expect(messages(page).get_by_text("Not allowed:")).to_be_visible()
    assert notes.read_text() == BEFORE


def test_a_file_edited_meanwhile_is_asked_about_again_with_its_new_diff(page, home, model):
    notes, card = ask_to_change_the_notes(page, home, model)
    expect(card).to_be_visible()
    notes.write_text(f"{BEFORE}Pack a hat\n")

    button(card, "Allow").click()

    expect(card).to_contain_text("-Pack a hat")
    assert "Pack a hat" in notes.read_text()
    button(card, "Allow").click()
    expect(replies(page)).to_have_text("That's that.")
    assert notes.read_text() == AFTER


def test_a_diff_too_long_to_show_says_so_without_scrolling(page, home, model):
    home.write("diary.txt", "".join(f"Day {day}: {'rain ' * 40}\n" for day in range(1000)))
    model.say(call("write_file", path="diary.txt", content="Nothing happened.\n"))

    send(page, "Shorten my diary")

    expect(page.get_by_text("more lines are removed, and not shown")).to_be_in_viewport()
    expect(page.get_by_text("Lines: 1 added")).to_be_in_viewport()


def test_a_failed_step_shows_its_reason_whatever_the_model_claims(kith, page, model):
    model.say(call("read_file", path="missing.txt")).say("I read it all.")

    send(page, "Read my file")

    expect(replies(page)).to_have_text("I read it all.")
    [step] = [e for e in kith.entries(page.url.rpartition("/")[2]) if e["kind"] == "step"]
    expect(messages(page).get_by_text("Failed:")).to_be_visible()
    expect(messages(page).get_by_text(step["output"])).to_be_visible()


def test_an_approval_from_elsewhere_can_be_answered_on_any_page(kith, page, home, model):
    link(page, "Help").click()
    model.say(call("write_file", path="list.txt", content="eggs\n")).say("Saved.")
    kith.begin("Start a shopping list")

    banner = page.get_by_role("region", name="Needs you")
    button(banner, "Review").click()
    expect(page.get_by_role("dialog")).to_contain_text("+eggs")
    button(page, "Allow").click()

    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(banner).to_be_hidden()
    link(page, "Start a shopping list").click()
    expect(replies(page)).to_have_text("Saved.")
    assert (home.workspace / "list.txt").read_text() == "eggs\n"
