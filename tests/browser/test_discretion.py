"""Private conversations, and those off the record."""

from playwright.sync_api import expect

from tests.browser.person import box, browser_storage, button, from_search, link, replies, send
from tests.harness.model import DEFAULT_REPLY


def use_a_remote_model(kith):
    kith.call("POST", "/api/models", {"name": "far", "url": "https://far.example", "model": "big"})
    kith.call("POST", "/api/models/far/use")


def test_a_private_conversation_is_marked_and_names_the_model_that_really_answers(kith, page):
    use_a_remote_model(kith)
    expect(link(page, "Sent to far.example")).to_be_visible()

    button(page, "Private").click()
    send(page, "About my health")

    expect(replies(page)).to_have_text(DEFAULT_REPLY)
    expect(page.get_by_text("Only a model on this computer answers")).to_be_visible()
    expect(link(page, "About my health Private")).to_be_visible()
    expect(link(page, "Local model")).to_be_visible()
    expect(page.get_by_text("far.example")).to_have_count(0)
    [conversation] = kith.get("/api/chat/conversations")
    assert (conversation["private"], conversation["off_record"]) == (True, False)


def test_with_no_local_model_a_private_message_waits_and_no_server_is_offered(kith, page, model):
    use_a_remote_model(kith)
    kith.call("DELETE", "/api/models/scripted")

    from_search(page, "New private conversation")
    send(page, "About my health")

    expect(page.get_by_text("Your message is kept")).to_be_visible()
    expect(page.get_by_text("Fits this computer")).to_be_visible()
    expect(button(page, "Use a server")).to_have_count(0)
    kith.call("POST", "/api/models", {"name": "near", "url": model.url, "model": "scripted"})
    expect(replies(page)).to_have_text(DEFAULT_REPLY)


def test_off_the_record_leaves_nothing_in_the_browser_and_can_be_ended(kith, page):
    box(page).fill("A surprise for Ana")
    button(page, "Off the record").click()
    expect(box(page)).to_have_value("A surprise for Ana")
    assert "Ana" not in browser_storage(page)
    button(page, "Send").click()
    expect(replies(page)).to_have_text(DEFAULT_REPLY)
    box(page).fill("Ana likes trams")

    expect(link(page, "A surprise for Ana Off the record")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("A surprise for Ana")
    expect(page).to_have_title("Off the record · Kith")
    assert "Ana" not in browser_storage(page)
    assert "off-" not in browser_storage(page)

    button(page, "End and forget").click()
    button(page, "Forget it").click()
    expect(page).to_have_url(f"{kith.url}/")
    expect(page.locator("body")).not_to_contain_text("Ana")
    assert kith.get("/api/chat/conversations") == []


def test_after_a_restart_an_off_the_record_page_says_that_it_is_forgotten(home, model, sign_in):
    with home.running() as kith:
        kith.use(model)
        page = sign_in(kith)
        from_search(page, "New conversation off the record")
        send(page, "A surprise for Ana")
        expect(button(page, "Copy reply")).to_be_visible()

    with home.running(kith.port):
        expect(page.get_by_role("heading", name="Forgotten")).to_be_visible()
        expect(page.locator("body")).not_to_contain_text("Ana")
