"""Adding and removing model servers."""

KEY = "sk-canary-0123456789"


def test_a_key_is_write_only_and_is_not_quoted_in_errors(kith, model, home):
    kith.use(model, key=KEY)
    model.refuse(401, f"Incorrect API key provided: {KEY}")
    told = kith.ask("hi")

    assert told.error["error"] == "wrong_key"
    assert kith.get("/api/models")["models"][0]["has_key"]
    assert KEY not in str([told.events, kith.get("/api/models"), kith.get("/api/settings")])
    assert not home.files_holding(KEY)


def test_a_key_does_not_follow_its_name_to_another_address(kith, model, home):
    kith.use(model, key=KEY)
    config = home.path / "config.toml"
    config.write_text(config.read_text().replace("127.0.0.1", "localhost"))

    assert kith.ask("hi").outcome == "done"
    assert model.seen[-1].headers["Authorization"] is None


def test_removing_the_model_in_use_does_not_send_words_to_another(kith, model):
    kith.call("POST", "/api/models", {"name": "other", "url": model.url, "model": "x"})
    kith.call("DELETE", "/api/models/scripted")

    assert kith.ask("hi").error["error"] == "no_model"
    assert not model.requests


def test_local_only_keeps_words_from_a_remote_model(kith):
    kith.set("privacy.local_only", True)
    body = {"name": "scripted", "url": "https://models.invalid/v1", "model": "x"}

    assert kith.call("POST", "/api/models", body)["local"] is False
    assert "Nothing leaves this computer" in kith.ask("hi").error["text"]


def test_a_servers_models_are_discovered(kith, model):
    assert kith.call("POST", "/api/models/discover", {"url": model.origin}) == ["scripted"]


def test_a_window_that_could_not_be_asked_for_is_asked_for_again(kith, model, monkeypatch):
    with monkeypatch.context() as starting:
        starting.setattr(model, "_respond", lambda exchange: exchange.answer("loading", 503))
        assert kith.ask("hi").outcome == "failed"
    kith.ask("hi")
    assert kith.get("/api/models")["models"][0]["window"] == 32_768
