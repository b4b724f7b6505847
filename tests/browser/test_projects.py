"""Projects, and filing and exporting conversations, in the web app."""

from playwright.sync_api import expect

from tests.browser.person import (
    box,
    browser_storage,
    button,
    choose_from_menu,
    field,
    link,
    replies,
    send,
)
from tests.harness.filing import about, add_project, file


def sidebar(page, section):
    return page.get_by_role("navigation", name="Sidebar").get_by_role("region", name=section)


def test_a_project_is_made_set_up_talked_in_and_deleted(kith, home, model, page, audit):
    button(sidebar(page, "Projects"), "New project").click()
    field(page, "Name").fill("Garden")
    audit(button(page, "Make it"))
    page.keyboard.press("Enter")

    instructions = page.get_by_role("textbox", name="Instructions")
    instructions.fill("Use ")
    expect(page.get_by_text("Instructions saved")).to_be_visible()
    page.keyboard.type("Latin")
    page.reload()
    expect(instructions).to_have_value("Use Latin")
    instructions.fill("Use Latin plant names.")
    page.go_back()
    expect(instructions).to_be_hidden()
    page.go_forward()
    expect(instructions).to_have_value("Use Latin plant names.")
    field(page, "Name").fill("Gardens")
    page.reload()
    expect(field(page, "Name")).to_have_value("Gardens")

    field(page, "Folder").fill(str(home.path))
    page.keyboard.press("Enter")
    audit(page.get_by_role("alert").filter(has_text="folder cannot be"))
    field(page, "Folder").fill("~/garden")
    page.keyboard.press("Enter")
    expect(field(page, "Folder")).to_have_value(str(home.user / "garden"))
    expect(page.get_by_text("Folder saved, but it does not exist yet")).to_be_visible()
    expect(page.get_by_text("Kith will create it")).to_be_visible()
    button(page, "Undo").click()
    expect(field(page, "Folder")).to_have_value("")

    send(page, "Roses")
    expect(replies(page)).to_contain_text("Hello from the script.")
    assert "Use Latin plant names." in model.last_prompt

    link(sidebar(page, "Projects"), "Gardens").click()
    expect(page.get_by_role("main").get_by_role("link", name="Roses")).to_be_visible()
    button(page, "Project menu").click()
    page.get_by_role("menuitem", name="Delete").click()
    button(page, "Delete").click()
    audit(page.get_by_text("No projects yet"))
    expect(link(sidebar(page, "Recent"), "Roses")).to_be_visible()


def test_the_message_box_offers_the_projects_files(kith, home, page):
    home.write("usual.txt", "")
    home.write("../garden/beds.txt", "")
    garden = add_project(kith, workspace="~/garden")
    for address in (f"/projects/{garden}", f"/c/{kith.ask('Roses', project=garden).conversation}"):
        page.goto(address)
        box(page).fill("@")
        expect(page.get_by_role("option")).to_contain_text(["beds.txt"])


def test_a_projects_draft_goes_off_the_record_with_the_choice(kith, page):
    page.goto(f"/projects/{add_project(kith)}")
    box(page).fill("A surprise")

    button(page, "Off the record").click()

    expect(button(page, "Off the record")).to_have_attribute("aria-pressed", "true")
    expect(box(page)).to_have_value("A surprise")
    assert "surprise" not in browser_storage(page)


def test_the_menu_pins_tags_moves_archives_and_exports(kith, page, audit):
    garden, roses = add_project(kith), kith.ask("Roses").conversation
    page.goto(f"/c/{roses}")

    choose_from_menu(page, "Pin")
    expect(link(sidebar(page, "Pinned"), "Roses")).to_be_visible()
    field(choose_from_menu(page, "Tags"), "Tags").fill("Spring, soil")
    button(page, "Save").click()
    choose_from_menu(page, "Tags")
    expect(field(page, "Tags")).to_be_focused()
    page.keyboard.type("clay\n")
    moving = choose_from_menu(page, "Move to a project")
    audit(button(moving, "Garden"))
    button(moving, "Garden").click()
    choose_from_menu(page, "Archive")
    expect(sidebar(page, "Pinned")).to_be_hidden()
    expect(page.get_by_role("status").get_by_text("Archived")).to_be_visible()
    button(page, "Undo").click()
    expect(link(sidebar(page, "Pinned"), "Roses")).to_be_visible()
    filed = about(kith, roses)
    assert (filed["project"], filed["tags"]) == (garden, ["clay", "soil", "spring"])

    with page.expect_download() as saved:
        choose_from_menu(page, "Export")
    assert saved.value.suggested_filename.endswith("-roses.md")
    assert saved.value.path().read_text("utf-8").startswith("# Roses\n")


def test_the_list_is_filtered_and_keeps_its_filters_in_the_address(kith, page, audit):
    garden = add_project(kith)
    file(kith, kith.ask("Roses", project=garden).conversation, tags=["spring"], pinned=True)
    file(kith, kith.ask("Soil", project=garden).conversation, archived=True)
    kith.ask("Taxes")
    link(page, "All conversations").click()
    rows = page.get_by_role("main").get_by_role("listitem")
    expect(rows).to_contain_text(["Taxes", "Roses"])
    audit(rows)

    field(page, "Project").select_option(label="Garden")
    page.get_by_role("radio", name="Archived").check()
    page.reload()
    expect(rows).to_have_count(1)
    button(page, "Menu for “Soil”").click()
    page.get_by_role("menuitem", name="Bring back").click()
    link(page, "Clear the filters").click()
    expect(rows).to_have_count(3)
    field(page, "Tag").select_option("spring")
    expect(rows).to_have_count(1)
