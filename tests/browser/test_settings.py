"""Settings, tool rules and API keys."""

from playwright.sync_api import expect

from tests.browser.person import button, clipboard, field, link, row
from tests.harness.kith import eventually, http_client

DAY, NIGHT = "rgb(250, 247, 242)", "rgb(11, 15, 22)"


def stored(kith, key):
    return kith.get(f"/api/settings/{key}")["value"]


def test_a_setting_saves_by_itself_and_undo_puts_it_back(kith, page):
    kith.set("name", "Sam")
    expect(page.get_by_role("heading", level=1)).to_contain_text(", Sam")
    link(page, "Settings").click()

    field(page, "Your name").fill("Jo")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Your name saved")).to_be_visible()
    assert stored(kith, "name") == "Jo"

    button(page, "Undo").click()
    expect(field(page, "Your name")).to_have_value("Sam")
    assert stored(kith, "name") == "Sam"


def test_undoing_a_first_choice_of_zone_goes_back_to_following_the_computer(kith, page):
    page.goto("/settings/general")
    field(page, "Time zone").select_option("Asia/Tokyo")

    button(page, "Undo").click()

    expect(field(page, "Time zone")).to_have_value("")
    eventually(lambda: not kith.get("/api/settings/timezone")["chosen"])


def test_each_kind_of_setting_saves_what_its_control_shows(kith, page):
    page.goto("/settings/general")

    field(page, "Time zone").select_option("Asia/Tokyo")
    expect(page.get_by_text("Time zone saved")).to_be_visible()
    page.get_by_role("switch", name="Nothing leaves this computer").click()
    expect(page.get_by_text("Nothing leaves this computer saved")).to_be_visible()
    field(page, "Port").fill("6001")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Port saved. It applies when Kith next starts.")).to_be_visible()
    field(page, "Other names for this computer").fill("attic\n\nshed")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Other names for this computer saved")).to_be_visible()

    keys = ("timezone", "privacy.local_only", "server.port", "server.allowed_hosts")
    assert [stored(kith, key) for key in keys] == ["Asia/Tokyo", True, 6001, ["attic", "shed"]]


def test_a_bad_value_is_explained_beside_its_box_and_stays_there(kith, page):
    before = stored(kith, "workspace")
    page.goto("/settings/general")

    field(page, "Workspace").fill("somewhere")
    page.keyboard.press("Enter")

    expect(row(page, "may read without asking").get_by_role("alert")).to_contain_text("full path")
    expect(field(page, "Workspace")).to_have_value("somewhere")
    assert stored(kith, "workspace") == before


def test_the_theme_applies_at_once_follows_the_system_and_reaches_sign_in(page):
    body = page.locator("body")
    page.goto("/settings/general")
    expect(body).to_have_css("background-color", NIGHT)

    page.get_by_role("radio", name="Follow the system").click()
    expect(body).to_have_css("background-color", DAY)
    page.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", NIGHT)
    page.get_by_role("radio", name="Day").click()
    expect(body).to_have_css("background-color", DAY)

    link(page, "Access").click()
    button(page, "Sign out").click()
    expect(page.get_by_role("heading", name="Welcome to Kith")).to_be_visible()
    expect(body).to_have_css("background-color", DAY)


def test_a_tool_is_turned_off_and_undo_turns_it_on(kith, page):
    def writing():
        return next(tool for tool in kith.get("/api/tools") if tool["name"] == "write_file")

    page.goto("/settings/tools")
    rules = page.get_by_role("radiogroup", name=writing()["label"])

    rules.get_by_role("radio", name="Off").click()
    expect(button(page, "Undo")).to_be_visible()
    assert writing()["rule"] == "off"

    button(page, "Undo").click()
    expect(rules.get_by_role("radio", name="Allowed")).to_be_checked()
    eventually(lambda: writing()["rule"] == "allowed")


def test_an_api_key_is_shown_once_and_works_until_revoked(kith, page):
    reading = next(tool for tool in kith.get("/api/tools") if tool["name"] == "read_file")
    page.goto("/settings/access")
    button(page, "New key").click()
    field(page, "Name").fill("Editor")
    page.get_by_role("checkbox", name=reading["label"]).check()
    button(page, "Make key").click()

    button(page, "Copy: Key").click()
    token = clipboard(page)
    expect(page.get_by_role("dialog")).to_contain_text(f"Bearer {token}")
    button(page, "Done").click()
    expect(row(page, "Editor")).to_contain_text(reading["label"])
    expect(page.locator("body")).not_to_contain_text(token)

    with http_client(kith.url, token) as app:
        assert app.get("/v1/models").status_code == 200
        button(row(page, "Editor"), "Revoke").click()
        button(page.get_by_role("dialog"), "Revoke").click()
        expect(page.get_by_text("No keys yet")).to_be_visible()
        assert app.get("/v1/models").status_code == 401


def test_the_mode_is_chosen_above_the_tools_and_changes_what_allowed_means(kith, page):
    page.goto("/settings/tools")
    writing = row(page.get_by_role("region", name="Files"), "Write a file")
    expect(writing).to_contain_text("Allowed: it still asks first")

    page.get_by_role("radio", name="Only outside the workspace").click()

    expect(writing).to_contain_text("Allowed: it goes ahead")
    assert stored(kith, "approvals.mode") == "edits"


def test_a_secret_is_saved_never_shown_and_can_be_removed(kith, page):
    page.goto("/settings/general")
    key = field(page, "Brave key")
    expect(key).to_have_attribute("placeholder", "Not set")

    key.fill("a-key-of-this-test")
    key.press("Enter")

    expect(key).to_have_attribute("placeholder", "Saved. Type to replace it")
    expect(key).to_have_value("")
    key.press("Enter")
    expect(page.get_by_text("Brave key saved")).to_be_visible()
    expect(button(page, "Undo")).to_be_hidden()
    assert kith.get("/api/settings/web.brave_key")["chosen"]
    button(page, "Remove Brave key").click()
    expect(key).to_have_attribute("placeholder", "Not set")
    assert not kith.get("/api/settings/web.brave_key")["chosen"]
