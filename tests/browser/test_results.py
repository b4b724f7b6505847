"""What steps leave in a conversation: commands, sources, charts, and Undo."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import button, card, dialog, link, messages, replies, send
from tests.harness import services
from tests.harness.model import call

UNTIL_TOLD = "echo started; until [ -e go ]; do sleep 0.05; done; echo made > out.txt; exit 3"


@pytest.fixture
def unasked(sandbox, kith):
    kith.set("approvals.mode", "edits")


def test_a_command_shows_its_output_as_it_comes_and_can_be_stopped(unasked, page, home, model):
    command = "echo one; until [ -e go ]; do sleep 0.05; done; echo two; sleep 600"
    model.say(call("run_command", command=command)).say("It was stopped.")
    send(page, "Run it")

    expect(card(page, "Output")).to_have_text("one")
    home.write("go", "")
    expect(card(page, "Output")).to_have_text("one two")
    button(card(page, "Command"), "Stop the command").click()

    expect(replies(page)).to_have_text("It was stopped.")
    expect(card(page, "Command")).to_contain_text("stopped by hand")
    expect(button(page, "Stop the command")).to_have_count(0)


def test_a_tab_opened_in_mid_command_shows_its_output(unasked, kith, page, model):
    model.say(call("run_command", command=UNTIL_TOLD))
    conversation = kith.begin("Run it")
    expect(page.get_by_role("region", name="Running")).to_be_visible()

    page.goto(f"/c/{conversation}")

    expect(button(page, "Stop")).to_be_visible()
    expect(card(page, "Output")).to_have_text("started")


def test_a_background_job_fills_in_its_card_when_it_ends(unasked, kith, page, home, model):
    kith.set("commands.wait_seconds", 1)
    model.say(call("run_command", command=UNTIL_TOLD)).say("It goes on.")
    send(page, "Run it")
    expect(replies(page)).to_have_text("It goes on.")
    expect(card(page, "Command")).to_contain_text("Running")

    home.write("go", "")

    expect(card(page, "Command")).to_contain_text("Failed with exit code 3")
    expect(card(page, "Command")).to_contain_text("Newout.txt")
    page.get_by_role("button", name="Undo:").click()
    expect(page.get_by_role("dialog")).to_contain_text("go, out.txt have changed")
    button(page, "Undo anyway").click()
    expect(card(page, "Command")).to_contain_text("Undone")
    assert not (home.workspace / "out.txt").exists()


def test_a_job_can_be_watched_and_stopped_from_any_page(unasked, kith, page, model):
    link(page, "Help").click()
    model.say(call("run_command", command=UNTIL_TOLD))
    kith.begin("Run it")

    bar = page.get_by_role("region", name="Running")
    button(bar, "Show").click()
    expect(dialog(page, "Running now").get_by_role("group", name="Output")).to_have_text("started")
    button(page, "Close").click()
    button(bar, "Stop the command").click()

    expect(bar).to_be_hidden()
    assert kith.get("/api/commands") == []


def test_a_job_that_a_crash_cut_off_is_not_shown_as_running(sandbox, home, model, sign_in):
    model.say(call("run_command", command=UNTIL_TOLD))
    with home.process() as kith:
        kith.use(model)
        kith.set("commands.wait_seconds", 1)
        conversation = kith.ask("Run it", answers=["once"]).conversation
        kith.process.kill()

    with home.running() as kith:
        page = sign_in(kith)
        page.goto(f"/c/{conversation}")
        expect(card(page, "Command")).to_contain_text("ended abruptly")
        expect(button(page, "Stop the command")).to_have_count(0)


def test_sources_list_the_pages_read_and_then_the_search_results_once_each(page, web, model):
    rows = [(f"https://site{number}.example/", f"Result {number}", "") for number in range(5)]
    services.duckduckgo(web, rows)
    read = web.serve("https://site2.example/", "<title>The page</title><p>Trams run all day.</p>")
    model.say(call("web_search", query="trams")).say(call("read_page", url=read)).say("All day.")

    send(page, "When do trams run?")
    button(page, "1 more").click()

    sources = page.get_by_role("list", name="Sources").get_by_role("link")
    results = [f"Result {n}site{n}.example · search result" for n in (0, 1, 3, 4)]
    expect(sources).to_have_text(["The pagesite2.example · read", *results])
    expect(sources.first).to_have_attribute("href", read)
    expect(messages(page).locator("img")).to_have_count(0)


def test_the_weather_is_charted_in_the_places_own_time(kith, web, sign_in):
    services.open_meteo(web)
    kith.set("weather.units", "metric")
    page = sign_in(kith, timezone_id="America/Los_Angeles")

    send(page, "What's the weather in Pune?")

    weather = card(page, "Weather in Pune")
    expect(weather).to_contain_text("Thursday 14:00, local time20°CPartly cloudy")
    chart = "Over 24 hours: from 14° to 20° · Rain is likeliest at 09:00: 80%"
    expect(weather.get_by_role("img", name=chart)).to_be_visible()
    days = weather.get_by_role("listitem")
    expect(days).to_have_count(7)
    expect(days.nth(1)).to_have_text("FriHigh22°Low11°80%")
    expect(days.nth(1).get_by_role("img", name="Rain", exact=True)).to_be_visible()
    expect(weather.get_by_role("link")).to_have_attribute("href", "https://open-meteo.com/")
    expect(replies(page)).to_contain_text("In Pune")
    expect(replies(page).get_by_role("list")).to_have_count(0)


def test_the_computers_gauges_agree_with_what_kith_says(kith, page):
    told = kith.ask("How is my computer doing?")
    [step] = told.steps
    total = re.search(r"Memory: .* of ([\d,.]+?)(\.0)? GB", told.text)[1]

    page.goto(f"/c/{told.conversation}")

    computer = card(page, "This computer")
    memory = computer.get_by_role("listitem").filter(has_text="Memory")
    expect(memory).to_contain_text(f"free of {total} GB")
    cores = computer.get_by_role("img", name="How busy each core is")
    assert cores.get_attribute("aria-label").count("%") == len(step["card"]["cores"])


def test_a_change_is_undone_and_redone_and_asks_before_it_undoes_newer_work(
    kith, page, home, model
):
    notes = home.write("notes.txt", "first")
    kith.set("approvals.mode", "edits")
    model.say(call("write_file", path="notes.txt", content="second")).say("Changed.")
    send(page, "Change my notes")
    expect(replies(page)).to_have_text("Changed.")
    undo, redo = (page.get_by_role("button", name=f"{word}: ") for word in ("Undo", "Redo"))

    undo.click()
    expect(redo).to_be_enabled()
    assert notes.read_text() == "first"
    redo.click()
    expect(undo).to_be_enabled()
    assert notes.read_text() == "second"

    notes.write_text("my own words")
    undo.click()
    expect(page.get_by_role("dialog")).to_contain_text("notes.txt has changed since")
    assert notes.read_text() == "my own words"
    button(page, "Undo anyway").click()
    expect(redo).to_be_enabled()
    assert notes.read_text() == "first"


def test_all_of_a_replys_changes_are_undone_at_once(kith, page, model, home):
    kith.set("approvals.mode", "edits")
    file = home.write("a.txt", "1")
    model.say(*(call("write_file", path="a.txt", content=text) for text in "23"))
    send(page, "Count")

    button(page, "Undo all 2 changes").click()
    expect(page.get_by_text("Undone")).to_have_count(2)
    assert file.read_text() == "1"


def test_a_job_that_fails_says_so_on_whatever_page_is_open(kith, page, model, home, sandbox):
    kith.set("approvals.mode", "edits")
    kith.set("commands.wait_seconds", 1)
    model.say(call("run_command", command="until [ -e go ]; do sleep 0.1; done; exit 3"))
    kith.ask("Build it")
    page.goto("/help")
    expect(button(page, "Stop the command")).to_be_visible()

    home.write("go", "")
    expect(page.get_by_text("failed with exit code 3")).to_be_visible()
    expect(button(page, "Stop the command")).to_be_hidden()
