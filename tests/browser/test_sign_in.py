"""Getting into the app, and what can be seen before that."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.person import box, button, field, link
from tests.harness.kith import http_client
from tests.harness.local_server import LocalServer

PASSWORD = "plum trees in march"


def enter(page, password):
    field(page, "Password").fill(password)
    button(page, "Sign in").click()


def test_a_link_signs_in_once_and_leaves_the_address(kith, visit):
    address = kith.link()
    first = visit(address)
    expect(box(first)).to_be_visible()
    expect(first).to_have_url(f"{kith.url}/")

    second = visit(address)
    expect(second.get_by_role("alert")).to_contain_text("used or has expired")
    assert "link=" not in second.url


def test_nothing_of_the_app_is_served_before_sign_in(kith, page, visit):
    loaded = "performance.getEntriesByType('resource').map((file) => new URL(file.name).pathname)"
    app_script = page.locator("script[type=module]").get_attribute("src")

    stranger = visit(f"{kith.url}/settings/models")

    expect(stranger.get_by_text("Run this in a terminal")).to_be_visible()
    expect(field(stranger, "Password")).to_be_hidden()
    paths = stranger.evaluate(loaded)
    assert [path for path in paths if not path.startswith("/signin/")] == ["/api/sign-in"]
    with http_client(kith.url) as anonymous:
        assert not anonymous.get(app_script).is_success
        public = "".join(anonymous.get(path).text for path in paths if path.endswith(".js"))
    assert "/api/sign-in" in public
    assert "/api/chat" not in public


def test_a_password_set_from_the_invitation_signs_in_to_the_page_asked_for(page):
    button(page, "Set a password").click()
    field(page, "New password").fill("short")
    button(page, "Save password").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("8")
    field(page, "New password").fill(PASSWORD)
    button(page, "Save password").click()
    expect(page.get_by_text("No password yet")).to_be_hidden()

    link(page, "Settings").click()
    link(page, "Access").click()
    button(page, "Sign out").click()
    expect(field(page, "Password")).to_be_visible()

    page.goto("/help")
    enter(page, "not the password")
    expect(page.get_by_role("alert")).to_contain_text("password")
    enter(page, PASSWORD)
    expect(page.get_by_role("heading", name="Help")).to_be_visible()


def test_sign_in_never_leads_on_to_another_site(kith, page):
    with LocalServer(lambda exchange: exchange.answer({})) as other:
        bare = other.origin.removeprefix("http://")
        for target in (other.origin, f"//{bare}", f"/\\{bare}", "javascript:alert(1)"):
            page.goto(f"/signin?next={quote(target, safe='')}")
            expect(page).to_have_url(f"{kith.url}/")
        assert other.seen == []


def test_an_open_tab_goes_to_sign_in_when_it_is_signed_out_and_keeps_its_draft(kith, page):
    box(page).fill("Half a thought")
    kith.call("PUT", "/api/access/password", {"password": "the first password"})
    kith.call("PUT", "/api/access/password", {"password": PASSWORD})

    enter(page, PASSWORD)

    expect(box(page)).to_have_value("Half a thought")
