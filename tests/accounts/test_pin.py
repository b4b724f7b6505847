"""The PIN: for a critical call, and for whatever is irreversible or loosens safety."""

import pytest

from kith.accounts.passwords import FREE_TRIES
from tests.harness.kith import eventually
from tests.harness.model import call

PIN = {"X-Kith-Pin": "4821"}


@pytest.fixture
def browser(kith, home):
    assert home.run("pin", "set", typed="4821\n").returncode == 0
    with kith.browser() as client:
        yield client


def code(response):
    return response.json()["error"]["code"] if response.is_error else "ok"


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "/api/settings/approvals.mode", {"value": " AUTO "}),
        ("PUT", "/api/settings/commands.sudo", {"value": True}),
        ("PUT", "/api/settings/workspace", {"value": "~/Documents"}),
        ("PUT", "/api/settings/server.host", {"value": "0.0.0.0"}),
        ("PUT", "/api/settings/privacy.local_only", {"value": "no"}),
        ("DELETE", "/api/settings/privacy.local_only", None),
        ("PUT", "/api/tools/write_file", {"rule": "ask"}),
        ("PUT", "/api/tools/run_as_admin", {"rule": "ask"}),
        ("PUT", "/api/settings/web.searxng_url", {"value": "https://far.example"}),
        ("POST", "/api/models", {"name": "far", "url": "https://far.example", "model": "m"}),
        ("POST", "/api/access/tokens", {"name": "a"}),
        ("PUT", "/api/access/password", {"password": "a new password"}),
        ("PUT", "/api/access/pin", {"pin": "0000"}),
        ("DELETE", "/api/access/pin", None),
        ("DELETE", "/api/safety/hosts", None),
    ],
)
def test_loosening_needs_the_pin_and_tightening_does_not(browser, home, method, path, body):
    assert browser.put("/api/settings/privacy.local_only", json={"value": True}).is_success
    assert browser.put("/api/tools/write_file", json={"rule": "off"}).is_success
    config = (home.path / "config.toml").read_text()

    assert code(browser.request(method, path, json=body)) == "pin_needed"
    assert (
        code(browser.request(method, path, json=body, headers={"X-Kith-Pin": "1"})) == "wrong_pin"
    )
    assert (home.path / "config.toml").read_text() == config
    assert code(browser.request(method, path, json=body, headers=PIN)) == "ok"


def test_the_command_line_needs_no_pin_for_its_own_commands(browser, home):
    assert home.json("config", "set", "approvals.mode", "auto")["value"] == "auto"
    home.json("pin", "remove")
    assert not browser.get("/api/access").json()["has_pin"]


def test_deleting_a_conversation_needs_the_pin(kith, browser):
    path = f"/api/chat/conversations/{kith.ask('hi').conversation}"
    assert [code(browser.delete(path)), code(browser.delete(path, headers=PIN))] == [
        "pin_needed",
        "ok",
    ]


def test_a_critical_call_needs_the_pin_even_in_the_terminal(kith, model, browser):
    model.say(call("change_setting", key="theme", value="day"))
    kith.begin("make it bright")
    step = kith.waiting_step()
    path, yes = f"/api/chat/approvals/{step['approval']['id']}", {"answer": "once"}

    assert (step["card"]["before"], step["card"]["after"]) == ("Night", "Day")
    assert step["approval"]["answers"] == ["once", "no"]
    assert [code(client.post(path, json=yes)) for client in (browser, kith.http)] == [
        "pin_needed"
    ] * 2
    assert kith.get("/api/settings/theme")["value"] == "night"
    assert code(browser.post(path, json=yes, headers=PIN)) == "ok"
    eventually(lambda: kith.get("/api/settings/theme")["value"] == "day")


def test_always_needs_the_pin_and_a_no_never_does(kith, model, browser, home):
    model.say(call("read_file", path="~/Papers/a"), call("change_setting", key="name", value="x"))
    kith.begin("go")
    path = f"/api/chat/approvals/{kith.waiting_step()['approval']['id']}"
    assert code(browser.post(path, json={"answer": "always"})) == "pin_needed"
    assert code(browser.post(path, json={"answer": "once"})) == "ok"

    path = f"/api/chat/approvals/{kith.waiting_step()['approval']['id']}"
    assert code(browser.post(path, json={"answer": "no"})) == "ok"


def test_wrong_pins_lock_it_but_not_the_emergency_lock_or_the_way_round(browser, home):
    for _ in range(FREE_TRIES):
        browser.delete("/api/safety/hosts", headers={"X-Kith-Pin": "1111"})
    assert code(browser.delete("/api/safety/hosts", headers=PIN)) == "locked_out"

    assert home.run("pin", "set", typed="4821\n").returncode == 0
    assert code(browser.delete("/api/safety/hosts", headers=PIN)) == "ok"
    assert code(browser.post("/api/safety/lock")) == "ok"


@pytest.mark.parametrize("typed", ["", "123", "abcd", "1" * 13])
def test_a_pin_is_four_to_twelve_digits(home, typed):
    assert "4 to 12" in home.run("pin", "set", typed=typed).stderr
