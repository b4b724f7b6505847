"""The Privacy and Activity pages, and the emergency lock."""

from playwright.sync_api import expect

from tests.browser.person import (
    PHONE,
    box,
    browser_storage,
    button,
    field,
    from_search,
    link,
    replies,
    row,
)
from tests.harness import services
from tests.harness.model import call

LOCAL_ONLY = "Nothing leaves this computer"
PASSWORD = "plum trees in march"


def test_the_switch_shows_a_badge_everywhere_and_warns_of_a_remote_model(kith, page):
    link(page, "Privacy").click()
    expect(link(page, LOCAL_ONLY)).to_be_hidden()

    page.get_by_role("switch", name=LOCAL_ONLY).click()

    expect(link(page, LOCAL_ONLY)).to_be_visible()
    assert kith.get("/api/settings/privacy.local_only")["value"] is True
    expect(link(page, "Choose a local model")).to_be_hidden()
    kith.call("POST", "/api/models", {"name": "far", "url": "https://far.example", "model": "big"})
    kith.call("POST", "/api/models/far/use")
    expect(page.get_by_text("far is not on this computer")).to_be_visible()
    page.set_viewport_size(PHONE)
    link(page, "Chat").click()
    expect(link(page, LOCAL_ONLY)).to_be_in_viewport()


def test_hosts_are_listed_with_their_purpose_and_blocked_ones_marked_until_cleared(kith, page, web):
    services.open_meteo(web)
    link(page, "Privacy").click()
    for place in ("Lisbon", "Pune"):
        kith.ask(f"What's the weather in {place}?")
    kith.call("POST", "/api/models", {"name": "far", "url": "https://far.example", "model": "big"})
    kith.call("POST", "/api/models/far/use")
    kith.set("privacy.local_only", True)
    kith.ask("Hello")

    expect(row(page, "far.example")).to_contain_text("Blocked")
    expect(row(page, "geocoding-api")).to_contain_text("To get the weather · 2 times")
    expect(row(page, "geocoding-api")).not_to_contain_text("Blocked")
    button(page, "Clear the list").click()
    button(page, "Clear").click()
    expect(page.get_by_text("None yet")).to_be_visible()
    assert kith.get("/api/safety/hosts") == []


def test_activity_tells_each_decision_and_answer_and_offers_undo(kith, page, home, model):
    link(page, "Activity").click()
    model.say(call("read_file", path=".env"), call("write_file", path="list.txt", content="eggs"))
    told = kith.ask("Start a list", answers=["once"])
    refused, written = told.steps

    expect(row(page, "Refused: Read")).to_contain_text(f"Blocked{refused['decision']['reason']}")
    step = row(page, "list.txt")
    expect(step).to_contain_text(f"Needed a yes{written['decision']['reason']}")
    expect(step).to_contain_text("Allowed once from the terminal at")
    expect(step).to_contain_text(written["approval"]["question"])
    button(step, "Details").click()
    expect(step).to_contain_text("+eggs")
    step.get_by_role("button", name="Undo:").click()
    expect(step).to_contain_text("Undone")
    assert not (home.workspace / "list.txt").exists()
    link(step, "Start a list").click()
    expect(page.locator(f"#entry-{written['id']}")).to_be_focused()


def test_activity_is_paged_and_its_filters_survive_a_reload(kith, page, home, model):
    model.say(call("read_file", path=".env"))
    kith.ask("Read my keys")
    for turn in range(10):
        model.say(*(call("read_file", path=f"note-{turn}{n}.txt") for n in range(5)))
        kith.ask("Read my notes")
    link(page, "Activity").click()
    steps = page.get_by_role("main").get_by_role("listitem")

    expect(steps).to_have_count(50)
    button(page, "Show older ones").click()
    expect(steps).to_have_count(51)
    field(page, "Search the activity").press_sequentially("note-3")
    expect(steps).to_have_count(5)
    page.get_by_role("radio", name="Blocked").click()
    page.reload()
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    field(page, "Search the activity").fill("")
    expect(steps).to_have_count(1)


def test_the_lock_needs_no_pin_sends_every_tab_to_sign_in_and_clears_drafts(kith, page, sign_in):
    kith.call("PUT", "/api/access/password", {"password": PASSWORD})
    kith.call("PUT", "/api/access/pin", {"pin": "2468"})
    phone, streamless = sign_in(kith, viewport=PHONE), page.context.new_page()
    streamless.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
    streamless.goto("/help")
    expect(streamless.get_by_text("Things to say")).to_be_visible()
    for each in (page, phone):
        box(each).fill("Half a thought")
        assert "Half a thought" in browser_storage(each)

    from_search(page, "Emergency lock")
    button(page, "Lock now").click()

    for each in (page, streamless, phone):
        expect(each.get_by_role("heading", name="Kith is locked")).to_be_visible()
        expect(each.get_by_text("Signing in lifts it")).to_be_visible()
        assert "Half a thought" not in browser_storage(each)
    field(phone, "Password").fill(PASSWORD)
    button(phone, "Sign in").click()
    box(phone).fill("Hello")
    button(phone, "Send").click()
    expect(replies(phone)).to_have_count(1)
    link(phone, "More").click()
    expect(button(phone, "Emergency lock")).to_be_visible()


def test_signing_out_clears_drafts(page):
    box(page).fill("Half a thought")
    page.goto("/settings/access")

    button(page, "Sign out").click()

    expect(page.get_by_role("heading", name="Welcome to Kith")).to_be_visible()
    assert "Half a thought" not in browser_storage(page)
