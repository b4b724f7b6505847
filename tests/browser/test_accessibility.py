"""Every view passes axe-core in both themes, and the first page stays light."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import (
    DESKTOP,
    PHONE,
    box,
    button,
    card,
    choose_from_menu,
    dialog,
    messages,
)
from tests.harness import services
from tests.harness.model import call

RICH = """# Plan

> A quote with [a link](http://127.0.0.1/) and `code`.

- [x] done
- [ ] not yet

| Day | Cost |
|---|--:|
| One | 3 |

```python
def cost(days):  # in euros
    return "about", 3 * days
```
"""
PAGES = {
    "/": "Set a password",
    "/conversations": "No conversations yet",
    "/more": "More",
    "/help": "what time is it",
    "/help?q=undo": "Files: Undo",
    "/help/files": "Attaching a file",
    "/settings/general": "Your name",
    "/settings/models": "Fits this computer",
    "/settings/tools": "Allowed",
    "/settings/access": "No keys yet",
    "/settings/health": "Check again",
    "/activity": "Nothing yet",
    "/privacy": "Clear the list",
    "/?private=1&off_record=1": "Kith saves none of it",
    "/c/off-0123": "Forgotten",
    "/nowhere": "Nothing here",
}


def test_every_page_passes_axe(page, audit):
    for path, text in PAGES.items():
        page.goto(path)
        audit(page.get_by_role("main").get_by_text(text))


def test_sign_in_and_the_first_run_pass_axe(home, visit, sign_in, audit):
    with home.running() as kith:
        audit(visit(kith.url).get_by_text("Run this in a terminal"))
        kith.call("PUT", "/api/access/password", {"password": "plum trees in march"})
        audit(button(visit(kith.url), "Sign in"))

        page = sign_in(kith)
        audit(page.get_by_text("Fits this computer"))
        button(page, "Use a server").click()
        audit(page.get_by_role("dialog"))


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_full_conversation_passes_axe(kith, home, model, sign_in, audit, screen):
    home.write("notes.md", "keep\nold\n")
    model.say(call("read_file", path="missing.txt")).say(RICH)
    conversation = kith.ask("Plan from @notes.md").conversation
    model.say(call("write_file", path="notes.md", content="keep\nnew\n"))
    kith.begin("Save it", conversation)
    page = sign_in(kith, viewport=screen)

    button(page, "Review").click()
    audit(button(page, "Allow"))
    page.goto(f"/c/{conversation}")
    expect(page.locator(".hljs-comment")).to_be_attached()
    messages(page).locator("summary").first.click()
    audit(button(page, "Allow"))


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_cards_and_the_safety_pages_pass_axe(sandbox, kith, web, model, sign_in, audit, screen):
    services.open_meteo(web)
    services.duckduckgo(web, [(f"https://site{n}.example/", "Trams", "") for n in range(6)])
    kith.set("commands.wait_seconds", 1)
    model.say(
        call("get_weather", place="Lisbon"),
        call("get_computer_stats"),
        call("web_search", query="trams"),
        call("write_file", path="notes.md", content="new"),
        call("run_command", command="seq 40; touch made; exit 3"),
        call("run_command", command="sleep 600"),
    ).say("All done.")
    conversation = kith.ask("Lisbon trams", answers=["task"], off_record=True).conversation
    model.say(call("run_command", command="echo \u200b", host=True, reason="To greet"))
    kith.begin("Greet me", conversation)
    page = sign_in(kith, viewport=screen)

    page.goto(f"/c/{conversation}")
    for name in ("Weather in", "This computer", "Output"):
        expect(card(page, name)).to_be_visible()
    expect(page.get_by_role("list", name="Sources")).to_be_visible()
    expect(page.get_by_role("region", name="Running")).to_be_visible()
    audit(button(page, "Allow"))

    model.say(call("write_file", path="notes.md", content="newer")).say("Saved.")
    kith.ask("Change my notes", answers=["once"])
    kith.set("privacy.local_only", True)
    page.goto("/activity")
    button(page, "Details").first.click()
    audit(page.get_by_text("Result"))
    page.goto("/privacy")
    audit(page.get_by_text("To talk to a model"))


def test_the_pin_and_the_lock_pass_axe(kith, page, audit):
    kith.call("PUT", "/api/access/pin", {"pin": "2468"})
    page.goto("/settings/access")
    button(page, "Remove PIN").click()
    audit(dialog(page, "Enter your PIN"))
    page.keyboard.press("Escape")
    button(page, "Emergency lock").click()
    button(page, "Lock now").click()
    audit(page.get_by_text("Kith is locked"))


def test_lists_and_dialogs_over_a_page_pass_axe(kith, home, page, audit):
    home.write("notes.md", "text")
    page.goto(f"/c/{kith.ask('About quinces').conversation}")

    box(page).fill("/")
    audit(page.get_by_role("option").first)
    box(page).fill("@")
    audit(page.get_by_role("option"))
    button(page, "Conversation menu").click()
    audit(page.get_by_role("menu"))
    page.keyboard.press("Escape")
    audit(choose_from_menu(page, "Delete"))
    button(page, "Cancel").click()
    page.keyboard.press("Control+k")
    page.get_by_role("combobox").fill("quinces")
    audit(page.locator("mark"))
    page.goto("/settings/access")
    button(page, "New key").click()
    audit(page.get_by_role("checkbox"))


def test_the_first_page_is_under_250_kb_of_script_and_style(page):
    sizes = page.evaluate(
        """performance.getEntriesByType("resource")
            .filter((file) => /\\.(js|css)$/.test(file.name)).map((file) => file.encodedBodySize)"""
    )
    assert all(sizes)
    assert 0 < sum(sizes) < 250_000
