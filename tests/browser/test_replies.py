"""Replies as they are written: Markdown, stopping, scrolling and catching up."""

from playwright.sync_api import expect

from tests.browser.person import box, button, clipboard, messages, panel, replies, send
from tests.harness.kith import eventually
from tests.harness.local_server import LocalServer
from tests.harness.model import Pause

TABLE = "| Tram | First |\n|---|--:|\n| 28 | 05:40 |\n\n"
CODE = 'def first():\n    return "05:40"'


def test_markdown_is_drawn_while_it_streams_with_a_table_and_coloured_code(page, model):
    pause, opening = Pause(), "Take the **28** &amp; sit on the left.\n\n"
    model.say(opening, pause, TABLE, f"```python\n{CODE}\n```")

    send(page, "Which tram?")

    expect(replies(page)).to_have_text("Take the 28 & sit on the left.")
    expect(replies(page).locator("strong")).to_have_text("28")
    expect(panel(page)).to_contain_text("Writing")
    pause.release()
    expect(page.get_by_role("cell", name="05:40")).to_be_visible()
    expect(page.locator(".hljs-keyword")).to_have_text(["def", "return"])
    button(page, "Copy code").click()
    assert clipboard(page) == CODE
    button(page, "Copy reply").click()
    assert clipboard(page) == f"{opening}{TABLE}```python\n{CODE}\n```"


def test_hostile_markdown_stays_text_and_loads_nothing(page, model):
    with LocalServer(lambda exchange: exchange.answer({})) as tracker:
        picture = f"{tracker.origin}/a.png"
        model.say(
            f"<script>alert(1)</script>\n\nSee <img src={picture} onerror=alert(2)> and\n\n",
            f"![the chart]({picture}) ![own](/signin/assets/favicon.svg)\n\n",
            "[press](javascript:alert(3)) [me](&#106;avascript:alert(4)) [out](/api/sign-in)",
        )

        send(page, "<b>Show me</b>")

        expect(replies(page)).to_contain_text("press me out")
        expect(replies(page)).to_contain_text("<script>alert(1)</script>")
        expect(replies(page)).to_contain_text("onerror=alert(2)>")
        expect(messages(page)).to_contain_text("<b>Show me</b>")
        expect(messages(page).locator("img, script, b")).to_have_count(0)
        expect(replies(page).locator("a")).to_have_text(["the chart"])
        expect(replies(page).locator("a")).to_have_attribute("href", picture)
        expect(replies(page).locator("a")).to_have_attribute("rel", "noreferrer")
        assert tracker.seen == []


def test_a_link_shows_its_real_host_unless_its_words_already_do(page, model):
    model.say(
        "[bank.example](https://other.example/in), <https://bank.example@other.example>, ",
        "[apple.example](https://\u0430pple.example) and https://plain.example/page",
    )

    send(page, "Where do I sign in?")

    expect(replies(page)).to_have_text(
        "bank.example (other.example), https://bank.example@other.example (other.example), "
        "apple.example (xn--pple-43d.example) and https://plain.example/page"
    )


def test_a_bare_number_is_a_reply_and_its_reasoning_shows_only_in_the_details(page, model):
    model.say("<think>Six sevens.</think>", "42.")

    send(page, "Six times seven?")

    expect(replies(page)).to_have_text("42.")
    page.get_by_text("Details").click()
    expect(page.get_by_text("tokens in")).to_be_visible()
    expect(page.get_by_text("Six sevens.")).to_be_hidden()
    page.get_by_text("Reasoning").click()
    expect(page.get_by_text("Six sevens.")).to_be_visible()


def test_stop_keeps_the_words_so_far_and_the_conversation_goes_on(page, model):
    model.say("Once upon a time", Pause(), " there was more.").say("A new start.")
    send(page, "Tell me a story")
    expect(replies(page)).to_have_text("Once upon a time")

    button(page, "Stop").click()

    expect(messages(page).get_by_text("Stopped")).to_be_visible()
    send(page, "Another")
    expect(replies(page)).to_have_text(["Once upon a time", "A new start."])


def test_a_reply_carries_on_after_its_tab_closes(kith, page, model):
    model.say("First half,", pause := Pause(), " second half.")
    send(page, "Go on without me")
    expect(replies(page)).to_have_text("First half,")
    address, later = page.url, page.context.new_page()

    page.close()
    pause.release()

    eventually(lambda: kith.entries(address.rpartition("/")[2])[-1]["state"] == "done")
    later.goto(address)
    expect(replies(later)).to_have_text("First half, second half.")


def test_a_second_tab_catches_up_in_mid_reply(page, model):
    model.say("One, ", "two,", pause := Pause(), " three.")
    send(page, "Count")
    expect(replies(page)).to_have_text("One, two,")

    second = page.context.new_page()
    second.goto(page.url)

    expect(button(second, "Stop")).to_be_visible()
    expect(replies(second)).to_have_text("One, two,")
    pause.release()
    for tab in (page, second):
        expect(replies(tab)).to_have_text("One, two, three.")
        expect(button(tab, "Send")).to_be_visible()


def test_a_tab_reconnects_to_a_restarted_kith_and_nothing_typed_is_lost(home, model, sign_in):
    model.say("Before.").say("While you were away.")
    with home.running() as kith:
        kith.use(model)
        page = sign_in(kith)
        send(page, "Hello")
        expect(button(page, "Copy reply")).to_be_visible()

    expect(page.get_by_text("Reconnecting")).to_be_visible()
    send(page, "Are you there?")
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    with home.running() as elsewhere:
        elsewhere.ask("From the terminal", page.url.rpartition("/")[2])

    with home.running(kith.port):
        expect(replies(page)).to_have_text(["Before.", "While you were away."])
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        expect(box(page)).to_have_value("Are you there?")


def test_a_hidden_tab_gives_up_its_stream_and_catches_up_when_shown(kith, page, model):
    set_hidden = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    conversation = kith.ask("Hello").conversation
    page.clock.install()
    page.goto(f"/c/{conversation}")
    expect(replies(page)).to_have_count(1)

    with page.expect_event("requestfailed", lambda request: "/api/events" in request.url):
        page.evaluate(set_hidden, True)
        page.clock.fast_forward("01:00")
    model.say("Missed me?")
    kith.ask("Again", conversation)
    page.evaluate(set_hidden, False)

    expect(replies(page).last).to_have_text("Missed me?")


def test_the_view_follows_a_long_reply_until_the_person_scrolls_up(page, model):
    def lines(start):
        return "".join(f"Line {number}.\n\n" for number in range(start, start + 60))

    model.say(lines(0), pause := Pause(), lines(60))
    send(page, "A long one")
    expect(page.get_by_text("Line 59.")).to_be_in_viewport()

    messages(page).hover()
    page.mouse.wheel(0, -5000)
    expect(page.get_by_text("Line 0.")).to_be_in_viewport()
    pause.release()

    expect(button(page, "Copy reply")).to_be_attached()
    expect(page.get_by_text("Line 0.")).to_be_in_viewport()
    button(page, "Go to the newest message").click()
    expect(page.get_by_text("Line 119.")).to_be_in_viewport()
