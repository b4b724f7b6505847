"""Which model answers: jobs, fallbacks and consent."""

import re

import pytest

from tests.harness.elsewhere import add, fall_back, model_at
from tests.harness.kith import eventually
from tests.harness.model import CUT, Pause, ScriptedModel, call

HOST = "llm.example"
CONSENT = f"/api/models/consents/{HOST}"


@pytest.fixture
def cloud(kith, web):
    with model_at(web, f"https://{HOST}/v1") as remote:
        add(kith, "cloud", remote.url)
        yield remote


@pytest.fixture
def spare(kith):
    with ScriptedModel() as second:
        add(kith, "spare", second.url)
        yield second


def use(kith, name, job="talking"):
    kith.call("POST", f"/api/models/{name}/use", {"job": job})


def line_ups(kith, kind="line_up"):
    return {row["job"]: row[kind] for row in kith.get("/api/models")["jobs"]}


def answered_by(told):
    return [(reply["model"], reply["place"]) for reply in told.entries("reply")]


def test_a_job_goes_to_its_own_model_until_it_is_reset(kith, model, spare):
    use(kith, "spare", "background")
    conversation = None
    for text in ("plums", "pears", "figs"):
        conversation = kith.ask(text, conversation).conversation
    kith.ask("/compact", conversation)

    assert (len(model.requests), len(spare.requests)) == (3, 1)
    assert "plums" in spare.last_prompt
    kith.call("DELETE", "/api/models/jobs/background")
    assert list(line_ups(kith).values()) == [["scripted"]] * 4


def test_a_local_model_is_not_removed_if_its_job_would_leave_the_computer(kith, cloud, spare):
    use(kith, "cloud")
    use(kith, "spare", "background")
    fall_back(kith, "spare", "scripted")
    refusal = kith.http.delete("/api/models/spare")
    assert (refusal.status_code, HOST in refusal.text) == (409, True)
    assert line_ups(kith)["background"] == ["spare", "scripted"]

    use(kith, "scripted")
    assert kith.call("DELETE", "/api/models/spare") == {"jobs": ["background"]}
    add(kith, "spare", cloud.url)
    assert list(line_ups(kith).values()) == [["scripted"]] * 4, "a new model inherits nothing"


def test_a_job_whose_model_was_edited_away_is_not_handed_to_another(kith, model, spare, home):
    use(kith, "spare")
    config = home.path / "config.toml"
    config.write_text(config.read_text() + '\n[model.jobs]\nbackground = "gone"\n')
    assert (line_ups(kith)["background"], line_ups(kith)["talking"]) == ([], ["spare"])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("dead", "cannot be reached"),
        ("credit", "no credit left"),
        ("limit", "answered 429"),
        ("consent", "have not agreed"),
        ("local only", "Nothing leaves this computer"),
    ],
)
def test_the_listed_fallback_takes_over_and_says_why(kith, cloud, spare, dead_url, fault, cause):
    use(kith, "cloud")
    fall_back(kith, "spare", "scripted")
    match fault:
        case "dead":
            add(kith, "cloud", dead_url)
        case "credit":
            cloud.refuse(402, "Insufficient Balance")
        case "limit":
            cloud.refuse(429, "Slow down", {"Retry-After": "3600"})
        case "consent":
            kith.call("DELETE", CONSENT)
        case "local only":
            kith.set("privacy.local_only", True)
    told = kith.ask("hi")

    [note] = told.entries("notice")
    assert (note["topic"], answered_by(told)) == ("fallback", [("spare", None)])
    assert re.match(f"spare took over from cloud.*{cause}", note["text"])
    assert len(cloud.requests) == (fault in ("credit", "limit"))


def test_a_model_that_is_not_listed_never_takes_over(kith, model, spare):
    model.refuse(402, "Insufficient Balance")
    assert (kith.ask("hi").error["error"], spare.requests) == ("no_credit", [])


def test_nothing_takes_over_once_a_word_is_shown(kith, model, spare):
    fall_back(kith, "spare")
    model.say("Half a", CUT)
    assert (kith.ask("hi").outcome, spare.requests) == ("failed", [])


def test_an_embedded_model_that_cannot_load_is_taken_over_from(kith, home):
    file = home.write("hollow.gguf", b"GGUF" + bytes(100))
    kith.call("POST", "/api/models/fetch", {"choice": str(file)})
    eventually(lambda: line_ups(kith)["talking"] == ["hollow"])
    file.unlink()
    fall_back(kith, "scripted")
    assert answered_by(kith.ask("hi")) == [("scripted", None)]


def test_a_fallback_leaves_this_computer_only_if_that_is_switched_on(kith, model, cloud, web):
    fall_back(kith, "cloud")
    model.refuse(402, "Empty").refuse(402, "Empty").refuse(402, "Empty")
    assert (kith.ask("hi").outcome, web.all_that_was_sent()) == ("failed", "")

    fall_back(kith, "cloud", may_leave=True)
    assert (kith.ask("hi", private=True).outcome, web.all_that_was_sent()) == ("failed", "")
    assert answered_by(kith.ask("hi")) == [("cloud", HOST)]


def test_a_list_that_has_reached_this_computer_stays_on_it(kith, cloud):
    add(kith, "other", "https://other.example")
    add(kith, "relay", "http://127.0.0.1:11434", model="big:cloud")
    use(kith, "cloud")
    fall_back(kith, "other", "cloud", "scripted", "relay")
    assert line_ups(kith)["talking"] == ["cloud", "other", "scripted"]


def test_a_private_conversation_gets_only_local_models_for_every_job(kith, cloud, spare):
    fall_back(kith, "cloud", "spare", may_leave=True)
    for job in ("coding", "pictures", "background"):
        use(kith, "cloud", job)
    assert list(line_ups(kith, "private_line_up").values()) == [["scripted", "spare"]] * 4


def test_a_model_named_for_one_turn_must_exist_and_has_no_fallback(kith, model, spare):
    fall_back(kith, "scripted")
    turn = kith.ask("hi").entries("message")[0]["id"]
    missing = kith.http.post(f"/api/chat/turns/{turn}/versions", json={"model": "nobody"})
    assert missing.status_code == 404

    spare.refuse(402, "Empty")
    assert (kith.branch(turn, model="spare")[-1]["error"], len(model.requests)) == ("no_credit", 1)


def test_a_list_with_an_unknown_model_changes_nothing(kith, spare):
    fall_back(kith, "spare")
    body = {"models": ["nobody"], "may_leave": True}
    assert kith.http.put("/api/models/fallbacks", json=body).status_code == 404
    view = kith.get("/api/models")
    assert (view["fallbacks"], view["may_leave"]) == (["spare"], False)


def test_a_host_written_into_the_config_is_sent_nothing_until_it_is_agreed_to(kith, web, home):
    config = home.path / "config.toml"
    with model_at(web, f"https://{HOST}/v1") as remote:
        config.write_text(re.sub(r"http://127[^\"]+", remote.url, config.read_text()))
        told = kith.ask("my secret")
        assert (told.error["error"], web.all_that_was_sent()) == ("no_consent", "")
        assert told.error["text"].endswith(f"kith model consent {HOST}")
        assert kith.get("/api/models")["models"][0]["consent_pending"]

        given = kith.call("PUT", CONSENT, {})
        assert answered_by(kith.retry(told.conversation)) == [("scripted", HOST)]
    assert (bool(given["talk"]), given["memory"]) == (True, None)
    assert kith.call("PUT", CONSENT, {"memory": True})["talk"] == given["talk"]


def test_consent_withdrawn_during_a_turn_stops_its_next_request(kith, cloud):
    use(kith, "cloud")
    cloud.say(pause := Pause(), call("get_time"))
    conversation = kith.begin("hi")
    assert pause.reached.wait(30)
    kith.call("DELETE", CONSENT)
    pause.release()

    eventually(lambda: kith.entries(conversation)[-1].get("error") == "no_consent")
    assert len(cloud.requests) == 1


def test_a_model_that_ollama_relays_needs_consent_for_ollamas_servers(kith, model):
    row = add(kith, "scripted", model.url, model="big:120b-cloud")
    assert (row["local"], row["place"]) == (False, "ollama.com")
    kith.call("DELETE", "/api/models/consents/ollama.com")
    assert (kith.ask("hi").error["error"], model.seen) == ("no_consent", [])


def test_memory_is_sent_only_under_its_own_consent(kith, cloud):
    def recalled():
        cloud.say(call("search_history", query="locker"))
        kith.ask("look it up")
        return "4417" in cloud.last_prompt

    kith.ask("my locker code is 4417")
    use(kith, "cloud")
    seen = [recalled()]
    for memory in (True, False):
        kith.call("PUT", CONSENT, {"memory": memory})
        seen.append(recalled())
    assert seen == [False, True, False]


def test_only_what_loosens_needs_the_pin(kith, cloud):
    kith.call("PUT", "/api/access/pin", {"pin": "2468"})
    fallbacks = "/api/models/fallbacks"
    with kith.browser() as browser:
        answers = [
            browser.put(fallbacks, json={"models": ["cloud"]}),
            browser.put(fallbacks, json={"models": ["cloud"], "may_leave": True}),
            browser.put(CONSENT, json={"memory": True}),
            browser.put(CONSENT, json={"memory": False}),
            browser.delete(CONSENT),
            browser.put(CONSENT, json={}),
        ]
    assert ["pin_needed" in a.text for a in answers] == [False, True, True, False, False, True]
    view = kith.get("/api/models")
    assert (view["may_leave"], view["consents"][0]["talk"]) == (False, None)


def test_slash_model_shows_and_switches_with_no_model_call(kith, model, cloud):
    shown = kith.ask("/model").text
    assert "`scripted` (on this computer) answers here" in shown
    assert f"`cloud` (sent to {HOST})" in shown
    assert "no model named" in kith.ask("/model nobody").text
    assert "cannot use cloud" in kith.ask("/model cloud", private=True).text
    assert line_ups(kith)["talking"] == ["scripted"]

    assert "from now on" in kith.ask("/model cloud").text
    assert (line_ups(kith)["talking"], model.requests, cloud.requests) == (["cloud"], [], [])


def test_the_quick_test_suits_the_job_and_gives_its_cost(kith, model, cloud):
    local = kith.call("POST", "/api/models/scripted/test", {"job": "coding"})
    assert (local["cost"], "Python" in model.last_prompt) == (0, True)
    assert kith.call("POST", "/api/models/cloud/test")["cost"] is None
    counted = eventually(lambda: kith.get("/api/usage")["purposes"])
    assert [row["name"] for row in counted] == ["tests"]
