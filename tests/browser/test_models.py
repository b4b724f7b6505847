"""The first run, and choosing models."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import button, field, link, messages, replies, row, send
from tests.harness.local_server import LocalServer
from tests.harness.model import DEFAULT_REPLY, Pause


@pytest.fixture
def fresh(home):
    """A Kith with no model."""
    with home.running() as kith:
        yield kith


def test_the_time_is_told_before_there_is_any_model(fresh, sign_in):
    page = sign_in(fresh)
    expect(page.get_by_text("Fits this computer")).to_be_visible()

    button(page, "What time is it?").click()
    page.keyboard.press("Enter")

    expect(replies(page)).to_contain_text(":")


def test_a_first_message_is_answered_once_a_server_is_added(fresh, sign_in, model, dead_url):
    page = sign_in(fresh)
    send(page, "Hello there")
    button(messages(page), "Use a server").click()

    field(page, "Address").fill(dead_url)
    button(page, "Find models").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("127.0.0.1")
    field(page, "Address").fill(model.url)
    field(page, "Key").fill("sk-of-this-test")
    button(page, "Find models").click()
    expect(page.get_by_role("combobox", name="Model")).to_have_value("scripted")
    button(page, "Add model").click()

    expect(replies(page)).to_have_text(DEFAULT_REPLY)
    expect(link(page, "On this computer")).to_be_visible()
    assert len(model.requests) == 1
    assert model.seen[-1].headers["Authorization"] == "Bearer sk-of-this-test"


def test_a_download_can_be_cancelled_and_a_failed_one_says_why(home, sign_in, monkeypatch):
    pause = Pause()

    def slow_then_refusing(exchange):
        pause.hold()
        exchange.answer({}, 403)

    with LocalServer(slow_then_refusing) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.origin)
        with home.running() as kith:
            page = sign_in(kith)
            download = page.get_by_role("button", name="Download")

            download.click()
            button(page, "Cancel").click()
            expect(download).to_be_visible()
            assert kith.get("/api/models")["fetching"] is None

            pause.release()
            download.click()
            expect(page.get_by_role("alert")).to_contain_text("refused")


def test_a_model_is_tested_put_to_use_and_removed(kith, page, model):
    kith.call("POST", "/api/models", {"name": "spare", "url": model.url, "model": "spare-7b"})
    link(page, "On this computer").click()
    spare = row(page, "spare-7b")

    button(spare, "Test").click()
    expect(spare).to_contain_text(DEFAULT_REPLY)
    button(spare, "Use").click()
    expect(spare).to_contain_text("In use")
    button(page, "Remove scripted").click()
    button(page.get_by_role("dialog"), "Remove").click()

    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(row(page, "scripted")).to_be_hidden()
    assert [(m["name"], m["active"]) for m in kith.get("/api/models")["models"]] == [
        ("spare", True)
    ]
