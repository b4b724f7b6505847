"""Jobs, fallbacks and consent, and the header that tells where words go."""

from playwright.sync_api import expect

from tests.browser.person import button, dialog, field, link, panel, replies, row, send
from tests.harness.elsewhere import add, model_at
from tests.harness.local_server import LocalServer
from tests.harness.model import DEFAULT_REPLY

FAR = "https://far.example/v1"


def test_a_providers_first_model_is_added_only_after_consent(kith, page, web, audit):
    web.serve(f"{FAR}/models", {"data": [{"id": "big"}, {"id": "small"}]})
    page.goto("/settings/models")
    button(page, "Use a server").click()
    field(page, "Address").fill(FAR)
    button(page, "Find models").click()
    expect(button(page, "Add model")).to_be_disabled()
    field(page, "Model").select_option("small")
    button(page, "Add model").click()
    audit(dialog(page, "Send your words to far.example?"))
    button(page, "Not now").click()
    assert kith.get("/api/models")["consents"] == []

    button(page, "Add model").click()
    button(page, "I agree").click()
    far = row(page.get_by_role("region", name="Who gets your words"), "far.example")
    expect(far).to_contain_text("Agreed on")
    expect(far.get_by_role("checkbox")).not_to_be_checked()
    far.get_by_role("checkbox").click()
    expect(far).to_contain_text("Memory since")
    button(far, "Withdraw").click()
    expect(far).to_contain_text("Consent pending")

    link(page, "New conversation").click()
    button(page, "Switch model from scripted").click()
    audit(dialog(page, "Switch model"))
    button(page, "Use small").click()
    expect(link(page, "far.example: consent pending")).to_be_visible()


def test_the_header_names_the_fallback_that_really_answered(kith, page, model, web, audit):
    with model_at(web, FAR):
        add(kith, "far", FAR)
        add(kith, "spare", model.url)
        page.goto("/settings/models")
        for name in ("spare", "far"):
            field(page, "Add a fallback").select_option(name)
            expect(button(page, f"Take {name} off the list")).to_be_visible()
        button(page, "Try far earlier").click()
        expect(row(page, "1. far")).to_contain_text("Skipped")
        page.get_by_role("switch", name="Fallbacks may leave").click()
        expect(row(page, "1. far")).not_to_contain_text("Skipped")
        field(page, "Model for Background work").select_option("far")
        background = row(page, "Titles and summaries")
        expect(background).to_contain_text("Sent to far.example")
        button(background, "Test").click()
        audit(background.get_by_text(DEFAULT_REPLY))

        model.refuse(402, "Empty")
        page.goto("/")
        send(page, "Hello")
        expect(replies(page)).to_contain_text(DEFAULT_REPLY)
    expect(page.get_by_text("Last reply: far.example, far")).to_have_count(2)
    expect(panel(page)).to_contain_text("If it fails: far (far.example), spare")
    expect(link(page, "Local model")).to_be_visible()


def test_a_coding_conversation_shows_the_coding_models_place(kith, page):
    project = kith.call("POST", "/api/projects", {"name": "Site", "coding": True})
    conversation = kith.ask("Hello", project=project["id"]).conversation
    add(kith, "far", FAR)
    kith.call("POST", "/api/models/far/use", {"job": "coding"})
    expect(link(page, "Local model")).to_be_visible()

    page.goto(f"/c/{conversation}")
    expect(link(page, "Sent to far.example")).to_be_visible()


def test_ollama_is_offered_for_a_download(home, sign_in, monkeypatch):
    def respond(exchange):
        exchange.answer({"status": "success"} if exchange.path == "/api/pull" else {"data": None})

    with LocalServer(respond) as ollama, home.running() as kith:
        monkeypatch.setenv("OLLAMA_HOST", ollama.origin)
        page = sign_in(kith)
        button(page, "Get a model").click()
        field(page, "Model name").fill("qwen3:4b")
        button(page, "Get model").click()
        expect(button(page, "Switch model from qwen3-4b")).to_be_visible()
