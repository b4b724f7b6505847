"""The PIN: setting it, and giving it for whichever request needs it."""

from playwright.sync_api import expect

from tests.browser.person import button, card, dialog, field, link, replies, send
from tests.harness.model import call

PIN = "2468"


def give(page, pin):
    field(dialog(page, "Enter your PIN"), "PIN").fill(pin)
    button(page, "Continue").click()


def choose(page, pin, again):
    field(page, "New PIN").fill(pin)
    field(page, "New PIN again").fill(again)
    button(page, "Save PIN").click()


def test_a_pin_is_set_then_changed_and_removed_only_with_the_one_before(kith, page):
    page.goto("/settings/access")
    button(page, "Set a PIN").click()
    choose(page, PIN, "2469")
    expect(page.get_by_role("alert")).to_contain_text("The two differ")
    choose(page, PIN, PIN)

    button(page, "Change PIN").click()
    choose(page, "13579", "13579")
    give(page, PIN)
    expect(page.get_by_role("dialog")).to_have_count(0)

    button(page, "Remove PIN").click()
    give(page, PIN)
    expect(page.get_by_role("alert")).to_contain_text("That PIN is wrong")
    give(page, "13579")
    expect(page.get_by_text("No PIN yet")).to_be_visible()
    assert not kith.get("/api/access")["has_pin"]


def test_a_setting_that_the_model_would_change_shows_before_and_after(kith, page, model):
    kith.call("PUT", "/api/access/pin", {"pin": PIN})
    model.say(call("change_setting", key="approvals.mode", value="auto")).say("Changed.")
    send(page, "Stop asking me")
    asking = card(page, "When Kith asks")
    expect(asking).to_contain_text("FromBefore every changetoOnly for risky changes")

    button(asking, "Allow").click()
    button(page, "Cancel").click()
    assert kith.get("/api/settings/approvals.mode")["value"] == "ask"
    button(asking, "Allow").click()
    give(page, PIN)

    expect(replies(page)).to_have_text("Changed.")
    assert kith.get("/api/settings/approvals.mode")["value"] == "auto"


def test_cancelling_leaves_each_control_as_it_was_and_shows_no_error(kith, page, home):
    kith.call("PUT", "/api/access/pin", {"pin": PIN})
    kith.call("PUT", "/api/tools/write_file", {"rule": "off"})
    page.goto("/settings/general")

    field(page, "Workspace").fill(str(home.user / "Elsewhere"))
    page.keyboard.press("Enter")
    button(page, "Cancel").click()
    expect(field(page, "Workspace")).to_have_value(str(home.workspace))
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)

    link(page, "Tools").click()
    rules = page.get_by_role("radiogroup", name="Write a file")
    rules.get_by_role("radio", name="Allowed").click()
    button(page, "Cancel").click()
    expect(rules.get_by_role("radio", name="Off")).to_be_checked()
    expect(button(page, "Dismiss")).to_have_count(0)


def test_the_lockout_shows_in_the_dialog_and_holds_against_the_right_pin(kith, page):
    kith.call("PUT", "/api/access/pin", {"pin": PIN})
    page.goto("/settings/access")
    button(page, "Remove PIN").click()
    for _ in range(5):
        give(page, "0000")
        expect(field(page, "PIN")).to_have_value("")

    give(page, PIN)

    expect(dialog(page, "Enter your PIN")).to_contain_text("Too many wrong PINs")
    assert kith.get("/api/access")["has_pin"]
