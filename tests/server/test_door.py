"""Host, Origin and sign-in, on every route that the OpenAPI document lists."""

import re

import pytest

from tests.harness.kith import http_client

PUBLIC = ("/healthz", "/api/sign-in")


@pytest.fixture
def routes(kith):
    paths = kith.get("/api/openapi.json")["paths"]
    found = [(method, re.sub(r"{\w+}", "1", path)) for path in paths for method in paths[path]]
    assert len(found) > 35
    return [*found, ("get", "/api/openapi.json"), ("get", "/assets/app.js")]


def statuses(http, routes, **headers):
    return {http.request(method, path, headers=headers).status_code for method, path in routes}


@pytest.mark.parametrize("token", [None, "kith_guessed"])
def test_nothing_but_sign_in_answers_a_stranger(kith, routes, token):
    with http_client(kith.url, token) as stranger:
        assert statuses(stranger, [route for route in routes if route[1] not in PUBLIC]) == {401}
        assert stranger.get("/healthz").status_code == 200
        assert stranger.get("/c/1").headers["location"] == "/signin?next=/c/1"


def test_an_apps_token_reaches_only_v1(kith, routes):
    closed = [route for route in routes if not route[1].startswith((*PUBLIC, "/v1/"))]
    with http_client(kith.url, kith.token()) as app:
        assert statuses(app, closed) == {403}
        assert app.get("/v1/models").status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.rebound.example"},
        {"Host": "rebound.example@localhost"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused_even_for_the_owner(kith, routes, headers):
    assert statuses(kith.http, routes, **headers) == {403}


def test_a_page_on_another_local_port_cannot_use_the_cookie(kith):
    assert statuses(kith.http, [("get", "/api/events")], **{"Sec-Fetch-Site": "same-site"}) == {403}


def test_a_name_that_the_person_allowed_is_answered(home):
    home.json("config", "set", "server.allowed_hosts", "desk.local")
    with home.running() as kith:
        headers = {"Host": "desk.local", "Origin": "https://desk.local"}
        assert statuses(kith.http, [("get", "/api/settings")], **headers) == {200}


@pytest.mark.parametrize("path", ["/", "/signin", "/healthz", "/api/nothing", "/api/settings"])
def test_every_answer_carries_the_strict_policy(kith, path):
    policy = kith.http.get(path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/signin/..%2fapp/index.html", "/signin/%2e%2e/%2e%2e/web.py"])
def test_the_public_folder_leads_nowhere_else(kith, path):
    with http_client(kith.url) as stranger:
        assert stranger.get(path).text == stranger.get("/signin").text


def test_json_without_its_content_type_is_told_the_header(kith):
    response = kith.http.post("/v1/chat/completions", data={"a": "b"})
    assert "Content-Type: application/json" in response.json()["error"]["message"]


def test_a_huge_or_deeply_nested_body_is_refused(kith):
    headers = {"Content-Type": "application/json"}
    for body, status in ((b" " * 33_000_000, 413), (b"[" * 100_000, 400)):
        response = kith.http.post("/api/chat/turns", content=body, headers=headers)
        assert response.status_code == status
        assert response.json()["error"]["message"]
