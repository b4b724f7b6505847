"""The message box: attaching files, and never losing what was typed."""

from playwright.sync_api import expect

from tests.browser.person import box, button, link, messages, panel, replies, send
from tests.harness.model import CUT, DEFAULT_REPLY, Pause


def test_a_file_completed_after_an_at_sign_reaches_the_model(page, home, model):
    home.write("flat/lease notes.txt", "The lease ends on 30 June.")
    home.write("recipes.txt", "Flour and water.")

    box(page).press_sequentially("When does it end? @lea")
    expect(page.get_by_role("option")).to_contain_text(["flat/lease notes.txt"])
    expect(page.get_by_role("option")).to_have_count(1)
    box(page).press("Enter")
    expect(box(page)).to_have_value('When does it end? @"flat/lease notes.txt" ')
    box(page).press("Enter")

    expect(replies(page)).to_have_text(DEFAULT_REPLY)
    assert "The lease ends on 30 June." in model.last_prompt
    expect(panel(page)).to_contain_text("flat/lease notes.txt")


def test_the_plus_button_attaches_from_the_workspace_and_from_the_device(page, home):
    home.write("recipes.txt", "Flour and water.")
    button(page, "Attach a file").click()
    page.get_by_role("option", name="recipes.txt").click()
    expect(box(page)).to_have_value("@recipes.txt ")
    expect(box(page)).to_be_focused()

    button(page, "Attach a file").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("option", name="Add a text file").click()
    chooser.value.set_files({"name": "oven.txt", "mimeType": "text/plain", "buffer": b"230 C"})

    expect(box(page)).to_have_value("@recipes.txt @attachments/oven.txt ")
    assert (home.workspace / "attachments/oven.txt").read_bytes() == b"230 C"


def test_a_dropped_text_file_is_attached_and_a_binary_one_is_refused(page):
    def drop(name, data):
        make = """([name, bytes]) => {
            const dragged = new DataTransfer();
            dragged.items.add(new File([new Uint8Array(bytes)], name));
            return dragged;
        }"""
        dragged = page.evaluate_handle(make, [name, list(data)])
        box(page).dispatch_event("drop", {"dataTransfer": dragged})

    drop("plan.md", b"# Plan")
    expect(box(page)).to_have_value("@attachments/plan.md ")

    drop("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    expect(page.get_by_role("status").get_by_text("photo.png")).to_be_visible()
    expect(box(page)).to_have_value("@attachments/plan.md ")


def test_each_conversation_keeps_its_draft_across_a_reload(kith, page):
    kith.ask("About bread")
    box(page).fill("For a new one")
    link(page, "About bread").click()
    expect(box(page)).to_have_value("")
    box(page).press_sequentially("One")
    box(page).press("Shift+Enter")
    box(page).press_sequentially("Two")

    page.reload()

    expect(box(page)).to_have_value("One\nTwo")
    link(page, "New conversation").click()
    expect(box(page)).to_have_value("For a new one")


def test_a_message_during_a_reply_steers_it(page, model):
    model.say("Thinking aloud", Pause()).say("Shorter, then.")
    send(page, "First")
    expect(replies(page)).to_have_text("Thinking aloud")
    expect(box(page)).to_have_attribute("placeholder", "Send a message to steer this reply")

    box(page).fill("Keep it short")
    expect(button(page, "Stop")).to_be_visible()
    button(page, "Send").click()

    expect(replies(page).last).to_have_text("Shorter, then.")
    expect(box(page)).to_have_value("")


def test_a_command_refused_during_a_reply_stays_and_escape_stops_the_reply(page, model):
    model.say("Thinking aloud", Pause())
    send(page, "First")
    expect(replies(page)).to_have_text("Thinking aloud")

    send(page, "/compact the dates")
    expect(page.get_by_role("alert")).to_contain_text("still replying")
    box(page).press("Escape")

    expect(messages(page).get_by_text("Stopped")).to_be_visible()
    expect(box(page)).to_have_value("/compact the dates")


def test_an_oversized_message_is_refused_and_stays_in_the_box(kith, page):
    text = "far too long " * 40_000

    send(page, text)

    expect(page.get_by_role("alert")).to_contain_text("Shorten it")
    assert box(page).input_value() == text
    assert kith.get("/api/chat/conversations") == []


def test_a_message_to_a_dead_model_is_kept_and_can_be_tried_again(kith, page, dead_url):
    kith.call("POST", "/api/models", {"name": "gone", "url": f"{dead_url}/v1", "model": "gone"})
    kith.call("POST", "/api/models/gone/use")

    send(page, "Is anyone there?")

    expect(messages(page).get_by_role("alert")).to_contain_text("gone")
    kith.call("POST", "/api/models/scripted/use")
    button(page, "Try again").click()
    expect(replies(page)).to_have_text(DEFAULT_REPLY)
    expect(messages(page).get_by_text("Is anyone there?")).to_have_count(1)
    expect(button(page, "Try again")).to_be_hidden()


def test_a_cut_reply_is_marked_and_can_be_tried_again(page, model):
    model.say("Half a", CUT).say("A whole answer.")

    send(page, "Go")

    expect(messages(page).get_by_text("Cut off before the end")).to_be_visible()
    button(page, "Try again").click()
    expect(replies(page)).to_have_text(["Half a", "A whole answer."])


def test_a_message_too_long_for_the_model_can_be_taken_back_to_edit(page, kith, model):
    kith.use(model, window=2048)
    send(page, "many words " * 1000 + "end")
    button(page, "Edit it").click()

    expect(box(page)).to_have_value("many words " * 1000 + "end")
    expect(box(page)).to_be_focused()


def test_a_file_with_quotes_in_its_name_is_attached_from_the_picker(page, home, model):
    home.write('the "best" @home.txt', "Its own words.")
    button(page, "Attach a file").click()
    page.get_by_role("option", name="@home.txt").click()
    box(page).press("Enter")

    expect(replies(page)).to_have_text(DEFAULT_REPLY)
    assert "Its own words." in model.last_prompt


def test_keys_typed_right_after_ctrl_k_go_to_search_and_not_to_the_message(page):
    expect(box(page)).to_be_focused()
    page.keyboard.press("Control+k")
    page.keyboard.type("lease")
    expect(page.get_by_role("dialog").get_by_role("combobox")).to_have_value("lease")


def test_a_reply_stopped_before_its_first_word_says_so_and_can_be_tried_again(page, model):
    pause = Pause()
    model.say(pause)
    send(page, "hello")
    button(page, "Stop").click(trial=True)
    assert pause.reached.wait(30)
    button(page, "Stop").click()

    expect(messages(page)).to_contain_text("Stopped before it began")
    button(page, "Try again").click()
    expect(replies(page)).to_have_text(DEFAULT_REPLY)
