"""Links, passwords and the lockout."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.kith import http_client

PASSWORD = "café on the corner"


@pytest.fixture
def browser(kith):
    with http_client(kith.url) as http:
        yield http


@pytest.fixture
def wait(monkeypatch):
    def skip(seconds):
        real = time.time
        monkeypatch.setattr(time, "time", lambda: real() + seconds)

    return skip


def sign_in(browser, **credentials):
    return browser.post("/api/sign-in", json=credentials)


def code(kith):
    return kith.link().partition("#link=")[2]


def test_a_link_signs_in_once_until_signing_out(kith, browser):
    link = code(kith)
    cookie = sign_in(browser, link=link).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=strict" in cookie
    assert browser.get("/api/settings").status_code == 200
    assert sign_in(browser, link=link).status_code == 403

    browser.delete("/api/sign-in")
    assert browser.get("/api/settings", headers={"Cookie": cookie}).status_code == 401


def test_a_link_expires_and_is_no_token(kith, browser, wait):
    link = code(kith)
    as_token = browser.get("/api/settings", headers={"Authorization": f"Bearer {link}"})
    assert as_token.status_code == 401
    wait(16 * 60)
    assert sign_in(browser, link=link).status_code == 403


def test_with_no_password_set_none_signs_in(browser):
    assert sign_in(browser, password="").status_code == 403
    assert sign_in(browser).status_code == 400


def test_a_password_is_stored_hashed_and_signs_in_however_its_accents_are_typed(
    kith, browser, home
):
    kith.call("PUT", "/api/access/password", {"password": PASSWORD})
    assert sign_in(browser, password=PASSWORD.replace("é", "e\u0301")).status_code == 204
    assert home.files_holding("$argon2id$")
    assert not home.files_holding("on the corner")


def test_the_lockout_doubles_and_a_link_still_lets_the_owner_in(kith, browser, wait):
    kith.call("PUT", "/api/access/password", {"password": PASSWORD})
    with ThreadPoolExecutor(8) as guessers:
        tries = guessers.map(lambda n: sign_in(browser, password=f"guess {n}"), range(8))
    assert sorted(response.status_code for response in tries) == [403] * 5 + [429] * 3

    wait(31)
    assert sign_in(browser, password="one more").status_code == 403
    wait(31)
    assert sign_in(browser, password=PASSWORD).status_code == 429
    assert sign_in(browser, link=code(kith)).status_code == 204
    wait(30)
    assert sign_in(browser, password=PASSWORD).status_code == 204


def test_changing_the_password_needs_the_old_one_and_signs_other_browsers_out(kith, browser):
    kith.call("PUT", "/api/access/password", {"password": PASSWORD})
    sign_in(browser, password=PASSWORD)
    with http_client(kith.url) as other:
        sign_in(other, password=PASSWORD)
        new = {"password": "a newer password"}
        assert browser.put("/api/access/password", json=new).status_code == 403
        assert browser.post("/api/access/link").status_code == 403

        with other.stream("GET", "/api/events") as stream:
            lines = stream.iter_lines()
            assert "snapshot" in next(lines)
            assert browser.put("/api/access/password", json=new | {"current": PASSWORD}).is_success
            assert not any(lines), "its stream ends, with nothing more in it"
        assert other.get("/api/settings").status_code == 401
    assert browser.get("/api/settings").status_code == 200
