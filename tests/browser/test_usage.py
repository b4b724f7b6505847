"""Seeing what was used, and setting a price."""

from playwright.sync_api import expect

from tests.browser.person import button, dialog, field, link, panel, row, send
from tests.harness.spending import add_remote, counted, set_price


def test_a_model_shows_only_tokens_until_it_is_given_a_price(kith, model, web, page, audit):
    page.goto("/settings/usage")
    audit(page.get_by_text("Nothing used yet"))
    add_remote(kith, web, model, "far")
    kith.call("POST", "/api/models/far/use")
    counted(model, 1000, 200)
    kith.ask("Hello there")
    page.reload()
    far = page.get_by_role("row", name="far")
    expect(far).to_have_text("far11,200Price unknown")

    button(row(page, "far"), "Set a price").click()
    field(page, "Sent to the model").fill("2.5")
    field(page, "Written by the model").fill("10")
    audit(dialog(page, "The price of far"))
    button(page, "Save").click()
    expect(row(page, "far")).to_contain_text("$2.50 sent · $10.00 written")
    counted(model, 100_000, 0)
    kith.ask("Hello there")
    button(page, "Undo").click()

    expect(row(page, "far")).to_contain_text("No price is known")
    expect(far).to_contain_text("At least $0.25")
    field(page, "30 days").check()
    expect(page.get_by_role("list", name="By day").get_by_role("listitem")).to_have_count(30)
    audit(far)


def test_the_panel_keeps_up_with_what_a_conversation_costs(kith, model, page):
    set_price(kith, "scripted", 1, 0)
    counted(model, 2000, 100)
    send(page, "Hello there")
    expect(panel(page)).to_contain_text("2,100 tokens · $0.002")
    counted(model, 18_000, 100)
    send(page, "And again")
    link(panel(page), "20,200 tokens · $0.02").click()
    expect(page.get_by_role("row", name="Conversations")).to_contain_text("$0.02")
