"""Kith asking before it acts, and showing what came of each step."""

from playwright.sync_api import expect

from tests.browser.person import (
    browser_storage,
    button,
    card,
    field,
    link,
    messages,
    panel,
    posts,
    replies,
    row,
    send,
)
from tests.harness.model import call

BEFORE = "## Getting around\nTram times: look up\n"
AFTER = "## Getting around\nTram 28: from 05:40\n"


def ask_to_change_the_notes(page, home, model):
    notes = home.write("trips/lisbon.md", BEFORE)
    model.say(call("write_file", path="trips/lisbon.md", content=AFTER)).say("That's that.")
    send(page, "Put the tram times in my notes")
    return notes, card(page, "trips/lisbon.md")


def test_a_change_shows_its_diff_and_happens_only_once_allowed(page, home, model):
    notes, asking = ask_to_change_the_notes(page, home, model)

    expect(asking).to_contain_text("-Tram times: look up+Tram 28: from 05:40")
    expect(asking.get_by_role("timer")).to_contain_text(":")
    expect(panel(page)).to_contain_text("Waiting for your answer")
    assert notes.read_text() == BEFORE
    sent = posts(page, "/api/chat/approvals")
    button(asking, "Allow").dblclick()

    expect(replies(page)).to_have_text("That's that.")
    assert len(sent) == 1
    assert notes.read_text() == AFTER
    expect(panel(page).get_by_role("listitem")).to_have_text("trips/lisbon.mdchanged")
    expect(messages(page)).not_to_contain_text("write_file")
    messages(page).locator("summary").click()
    expect(messages(page)).to_contain_text("write_file")


def test_a_denied_change_is_not_made_and_says_so(page, home, model):
    notes, asking = ask_to_change_the_notes(page, home, model)

    button(asking, "Don't").click()

    expect(replies(page)).to_have_text("That's that.")
    expect(messages(page).get_by_text("Not allowed:")).to_be_visible()
    assert notes.read_text() == BEFORE


def test_a_file_edited_meanwhile_is_asked_about_again_with_its_new_diff(page, home, model):
    notes, asking = ask_to_change_the_notes(page, home, model)
    expect(asking).to_be_visible()
    notes.write_text(f"{BEFORE}Pack a hat\n")

    button(asking, "Allow").click()

    expect(asking).to_contain_text("-Pack a hat")
    assert "Pack a hat" in notes.read_text()
    button(asking, "Allow").click()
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


def test_a_command_shows_whole_with_its_folder_its_place_and_the_models_claim(
    sandbox, page, home, model
):
    command = "\n".join(f"echo line {number}" for number in range(60))
    model.say(call("run_command", command=command, reason="To count"))

    send(page, "Count")

    asking = card(page, "Run this command")
    for words in ("60 lines", "In the sandbox", str(home.workspace), "unchecked: To count"):
        expect(asking).to_contain_text(words)
    text = asking.get_by_text("echo line 59")
    assert text.inner_text() == command
    assert text.evaluate("({parentNode: box}) => box.scrollHeight <= box.clientHeight")


def test_with_no_sandbox_the_card_says_so_and_leads_to_health(programs, page, model):
    model.say(call("run_command", command="echo hello"))

    send(page, "Say hello")

    expect(card(page, "Run this command")).to_contain_text("No sandbox on this computer")
    link(page, "Health says how to get one.").click()
    expect(page.get_by_text("Install bubblewrap")).to_be_visible()


def test_nothing_in_a_command_can_be_invisible_reordered_or_pushed_out_of_sight(page, model):
    tags = "".join(chr(0xE0000 + ord(letter)) for letter in "secret")
    command = f"cp א ב\u202e\r\x1b{' ' * 500}; true\u00a0{tags}" + "\n" * 201 + "echo last"
    model.say(call("run_command", command=command, host=True))

    send(page, "Copy it")

    asking = card(page, "outside the sandbox")
    marks = ["U+202E U+000D U+001B", "500 spaces", "7 hidden characters", "200 blank lines"]
    expect(asking.locator("mark")).to_have_text(marks)
    expect(asking).to_contain_text("202 lines")
    first, second = (asking.get_by_text(word, exact=True).bounding_box() for word in "אב")
    assert first["x"] < second["x"]
    expect(asking.get_by_role("heading")).to_be_in_viewport()
    expect(button(asking, "Allow")).to_be_in_viewport()


def test_a_diff_and_its_path_show_hidden_characters_and_count_blank_lines(page, model):
    model.say(call("write_file", path="a\u202etxt.sh", content="ok\u200b" + "\n" * 100 + "last\n"))

    send(page, "Write it")

    expect(messages(page).locator("mark")).to_have_text(["U+202E", "U+200B", "99 blank lines"])
    expect(messages(page).get_by_text("last", exact=True)).to_be_in_viewport()


def test_a_move_and_a_deletion_list_their_files(page, home, model):
    home.write("old/a.txt", "a")
    home.write("b.txt", "b")
    model.say(call("move_file", path="b.txt", to="old/c.txt"), call("delete_file", path="old"))

    send(page, "Tidy up")

    expect(card(page, "Move")).to_contain_text("b.txt → old/c.txt")
    button(page, "Allow").click()
    expect(card(page, "Delete")).to_contain_text("Deleteold/a.txtDeleteold/c.txt")


def test_always_states_its_scope_and_sources_and_is_kept_until_removed(kith, page, web, model):
    news = web.serve("https://news.example/", "<p>Nothing much happened today.</p>")
    address = web.serve("https://other.example/p?news.example=1", "<p>Nor here.</p>")
    model.say(call("read_page", url=news)).say(call("read_page", url=address)).say("Read.")

    send(page, f"Read {news}")

    asking = card(page, "Open this address")
    expect(asking).to_contain_text(address)
    expect(asking.locator("strong")).to_have_text("other.example")
    expect(asking).to_contain_text(kith.waiting_step()["approval"]["decision"]["reason"])
    scope = "Open any address on other.example Even after reading outside text from news.example"
    expect(button(asking, "Always allow")).to_have_accessible_description(f"Task or always {scope}")
    button(asking, "Always allow").click()
    expect(replies(page)).to_have_text("Read.")

    page.goto("/settings/tools")
    saved = row(page, "Open any address on other.example")
    expect(saved).to_contain_text("news.example")
    button(saved, "Remove").click()
    expect(saved).to_be_hidden()
    assert kith.get("/api/safety/rules") == []


def test_a_yes_for_the_task_covers_its_later_changes(page, home, model):
    model.say(*(call("write_file", path=name, content="x") for name in "ab")).say("Both.")
    send(page, "Write two")

    expect(card(page, "a")).to_contain_text("For this taskChange files in the workspace")
    button(page, "Allow for this task").click()

    expect(replies(page)).to_have_text("Both.")
    assert sorted(path.name for path in home.workspace.iterdir()) == ["a", "b"]


def test_a_search_shows_its_words_and_a_tool_with_no_card_its_arguments(kith, page, model):
    for tool in ("web_search", "search_files"):
        kith.call("PUT", f"/api/tools/{tool}", {"rule": "ask"})
    model.say(call("web_search", query="quince jam"), call("search_files", text="quince"))

    send(page, "Look for it")

    sent = card(page, "Search the web").get_by_role("definition")
    expect(sent).to_have_text(["quince jam", "html.duckduckgo.com"])
    button(page, "Don't").click()
    expect(card(page, "“quince”").get_by_role("term")).to_have_text(["text"])
    expect(card(page, "“quince”").get_by_role("definition")).to_have_text(["quince"])


def test_the_password_for_sudo_reaches_it_and_is_kept_nowhere(programs, kith, page, home, model):
    password, heard = "correct horse staple", programs / "heard"
    (programs / "sudo").write_text(f'#!/bin/sh\nprintf "$4"; read word; echo "$word" > {heard}\n')
    (programs / "sudo").chmod(0o755)
    kith.set("commands.sudo", True)
    model.say(call("run_as_admin", command="true", reason="It needs root")).say("Tried.")
    send(page, "Do it as root")

    expect(card(page, "as administrator")).to_contain_text("It can change anything")
    expect(field(page, "Your password for sudo")).to_have_attribute("type", "password")
    field(page, "Your password for sudo").fill(password)
    button(page, "Allow").click()

    expect(replies(page)).to_have_text("Tried.")
    assert heard.read_text() == f"{password}\n"
    assert password not in page.content() + browser_storage(page)


def test_throwaway_code_says_that_it_has_no_files_and_shows_its_output(page, model, sandbox):
    model.say(call("run_code", language="python", code="print(6 * 7)"))
    send(page, "Six times seven?")

    expect(card(page, "Run this code")).to_contain_text("It has none of your files")
    button(page, "Allow").click()
    expect(page.get_by_role("group", name="Output")).to_have_text("42")
