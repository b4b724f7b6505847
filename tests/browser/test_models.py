"""The first run, and choosing models."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import button, field, link, messages, replies, row, send
from tests.harness.model import DEFAULT_REPLY, Pause
from tests.harness.spending import set_price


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
    expect(link(page, "Local model")).to_be_visible()
    assert len(model.requests) == 1
    assert model.seen[-1].headers["Authorization"] == "Bearer sk-of-this-test"


def test_a_download_shows_progress_and_can_be_cancelled(home, hub, sign_in):
    hub.publish("someone/tiny", {"tiny.gguf": b"GGUF".ljust(8_000_000)})
    hub.pause = Pause()
    with home.running() as kith:
        page = sign_in(kith)
        button(page, "Other sizes").click()
        button(page, "Another model").click()
        field(page, "Repository or file").fill("someone/tiny")
        button(page, "Get model").click()

        expect(page.get_by_role("progressbar")).to_have_attribute("max", "8000000")
        expect(page.get_by_text("of 8 MB")).to_be_visible()
        button(page, "Cancel").click()

        expect(page.get_by_text("Fits this computer")).to_be_visible()
        assert kith.get("/api/models")["fetching"] is None


def test_a_refused_download_says_why_until_that_is_dismissed(home, hub, sign_in):
    with home.running() as kith:
        page = sign_in(kith)

        page.get_by_role("button", name="Download").click()

        expect(page.get_by_role("alert")).to_contain_text("refused")
        button(page, "Dismiss").click()
        expect(page.get_by_role("alert")).to_be_hidden()


def test_a_model_of_a_running_ollama_is_added_with_one_click(home, model, sign_in, monkeypatch):
    model.listing = {"id": "team/llama3.2:3b"}
    monkeypatch.setenv("OLLAMA_HOST", model.origin)
    with home.running() as kith:
        page = sign_in(kith)

        button(page, "team/llama3.2:3b").click()

        expect(link(page, "Local model")).to_be_visible()
        [added] = kith.get("/api/models")["models"]
        assert (added["name"], added["model"]) == ("llama3.2-3b", "team/llama3.2:3b")


def test_the_real_starter_replies_and_is_said_to_have_no_tools(home, starter, sign_in):
    with home.running() as kith:
        page = sign_in(kith)
        expect(page.get_by_text("can't use tools")).to_be_visible()

        send(page, "Say hello.")

        expect(replies(page)).to_contain_text(re.compile(r"\w"), timeout=120_000)


def test_a_model_is_tested_put_to_use_and_removed(kith, page, model):
    kith.call("POST", "/api/models", {"name": "spare", "url": model.url, "model": "spare-7b"})
    link(page, "Local model").click()
    yours = page.get_by_role("region", name="Your models")
    spare = row(yours, "spare-7b")

    button(spare, "Test").click()
    expect(spare).to_contain_text(DEFAULT_REPLY)
    expect(spare).to_contain_text("Free, on this computer")
    set_price(kith, "spare", 3, 15)
    button(spare, "Test").click()
    expect(spare.get_by_role("status")).to_contain_text("$0.0")
    button(spare, "Use").click()
    expect(spare).to_contain_text("In use")
    button(page, "Remove scripted").click()
    button(page.get_by_role("dialog"), "Remove").click()

    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(row(yours, "scripted")).to_be_hidden()
    assert [(m["name"], m["active"]) for m in kith.get("/api/models")["models"]] == [
        ("spare", True)
    ]


def test_a_provider_fills_in_its_address_and_gets_only_its_own_key(home, web, sign_in):
    web.serve("https://api.anthropic.com/v1/models", {"data": [{"id": "claude-x"}]})
    with home.running() as kith:
        page = sign_in(kith)
        button(page, "Use a server").click()
        provider = page.get_by_role("combobox", name="Provider")
        provider.select_option("OpenAI")
        field(page, "Key").fill("for-openai")
        provider.select_option("Anthropic")

        expect(field(page, "Key")).to_have_value("")
        expect(page.get_by_role("dialog")).to_contain_text("Anthropic gets all that you say")
        field(page, "Key").fill("for-anthropic")
        button(page, "Find models").click()
        expect(page.get_by_role("combobox", name="Model")).to_have_value("claude-x")
        button(page, "Add model").click()
        button(page, "I agree").click()

        expect(link(page, "Sent to Anthropic")).to_be_visible()
    assert web.seen[0].headers["x-api-key"] == "for-anthropic"
    assert 'api = "anthropic"' in (home.path / "config.toml").read_text()
