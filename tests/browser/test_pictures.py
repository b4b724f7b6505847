"""Pasting a picture, and seeing it in the message box and the conversation."""

from playwright.sync_api import expect

from tests.browser.person import box, button, dialog, messages, replies
from tests.harness.pictures import pictures_in, plain

PASTE = """(box, [bytes, text]) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
    if (text) clipboardData.setData("text/plain", text);
    const how = { clipboardData, bubbles: true, cancelable: true };
    return box.dispatchEvent(new ClipboardEvent("paste", how));
}"""


def test_a_pasted_picture_is_previewed_sent_and_opens_larger(page, model, audit):
    name = "attachments/image.png"
    assert box(page).evaluate(PASTE, [list(plain("blue")), "cells\tcopied"])  # left to the browser
    box(page).evaluate(PASTE, [list(plain(size=(640, 480))), ""])
    expect(box(page)).to_have_value(f"@{name} ")
    expect(button(page, f"Open {name}").locator("img")).to_have_js_property("naturalWidth", 640)
    audit(button(page, f"Remove {name}"))

    button(page, "Send").click()
    expect(replies(page)).to_be_visible()
    assert len(pictures_in("openai", model.requests[-1])) == 1
    button(messages(page), f"Open {name}").click()
    large = dialog(page, name).get_by_role("img", name=name)
    expect(large).to_have_js_property("naturalWidth", 640)
    audit(large)


def test_removing_a_thumbnail_takes_only_its_name_out_of_the_message(page, home):
    for name in ("a cat.JPG", "dog.png"):
        home.write(name, plain())
    box(page).fill('Is @"a cat.JPG" like @dog.png or @missing.png?')
    expect(button(page, "Open dog.png").locator("img")).to_have_js_property("naturalWidth", 60)
    expect(button(page, "Open missing.png")).to_have_count(0)

    button(page, "Remove a cat.JPG").click()
    expect(box(page)).to_have_value("Is like @dog.png or @missing.png?")
    expect(box(page)).to_be_focused()
