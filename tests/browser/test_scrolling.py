"""A conversation of 2,000 turns: its pages come by themselves, and the view stays put."""

import pytest
from playwright.sync_api import expect

from bench.long_conversation import lengthen
from tests.browser.person import button, messages, send
from tests.harness.model import Pause

# Scrolls by a step a frame until a turn is loaded. Gives how far the text strayed from that step.
SCROLL = """async (list, [step, goal]) => {
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    let strayed = 0;
    while (!document.getElementById(`entry-${goal}`)) {
        const { x, y, width, height } = list.getBoundingClientRect();
        const mark = document.elementFromPoint(x + width / 2, y + height / 2);
        const [top, from] = [mark.getBoundingClientRect().top, list.scrollTop];
        list.scrollTop += step;
        const expected = top - (list.scrollTop - from);
        await drawn();
        strayed = Math.max(strayed, Math.abs(mark.getBoundingClientRect().top - expected));
    }
    return strayed;
}"""


@pytest.fixture
def long(home, model):
    """The conversation, and the id of each question by its number."""
    with home.running() as kith:
        kith.use(model)
        conversation = kith.ask("Hello").conversation
    return conversation, dict(enumerate(lengthen(home.path, conversation, 2000), start=1))


def question(page, number):
    return messages(page).get_by_text(f"Question {number}:")


def test_earlier_pages_come_without_a_jump_and_outlast_a_new_snapshot(home, long, sign_in):
    conversation, ids = long
    with home.running() as kith:
        page = sign_in(kith)
        page.goto(f"/c/{conversation}")
        expect(question(page, 2000)).to_be_in_viewport()
        expect(question(page, 1900)).to_have_count(0)

        assert messages(page).evaluate(SCROLL, [-300, ids[1900]]) < 2

        question(page, 1920).evaluate("(said) => said.scrollIntoView({ block: 'center' })")
        expect(question(page, 1920)).to_be_in_viewport()
        top = question(page, 1920).bounding_box()["y"]
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    with home.running(kith.port):
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        page.wait_for_timeout(200)  # events are gathered before they are drawn
        assert question(page, 1920).bounding_box()["y"] == pytest.approx(top, abs=2)
        # The browser's own search, going round the end, finds a turn that is far out of view.
        assert page.evaluate("find('Question 1990:', false, false, true)")


def test_an_old_message_opens_at_once_and_reading_on_joins_the_end(home, long, sign_in):
    conversation, ids = long
    with home.running() as kith:
        page = sign_in(kith)
        page.goto(f"/c/{conversation}?entry={ids[100]}")

        expect(question(page, 100)).to_be_in_viewport()
        expect(question(page, 100)).to_be_focused()
        expect(question(page, 300)).to_have_count(0)
        button(page, "Go to the newest message").click()
        expect(question(page, 2000)).to_be_in_viewport()

        page.goto(f"/c/{conversation}?entry={ids[1880]}")
        expect(question(page, 1880)).to_be_in_viewport()
        assert messages(page).evaluate(SCROLL, [300, ids[2000]]) < 2
        asked = messages(page).get_by_text("Question").all_text_contents()
        numbers = [int(text.split()[1].rstrip(":")) for text in asked]
        assert numbers == list(range(numbers[0], 2001))


def test_a_new_turn_and_a_switch_of_version_show_from_far_back(home, long, sign_in, model):
    conversation, ids = long
    model.say("Once more,", pause := Pause(), " in short.").say("At the end.")
    with home.running() as kith:
        page = sign_in(kith)
        page.goto(f"/c/{conversation}?entry={ids[100]}")

        button(question(page, 100).locator("../.."), "Regenerate").click()

        expect(page.get_by_text("Once more,")).to_be_in_viewport()
        expect(question(page, 101)).to_have_count(0)
        pause.release()
        expect(page.get_by_text("Once more, in short.")).to_be_in_viewport()
        button(page, "Previous version").click()
        expect(question(page, 101)).to_be_attached()
        expect(question(page, 100)).to_be_in_viewport()
        send(page, "And now?")
        expect(page.get_by_text("At the end.")).to_be_in_viewport()
        expect(question(page, 2000)).to_be_attached()
