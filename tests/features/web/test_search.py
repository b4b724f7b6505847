"""Searching the web with each service."""

import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from kith.features.web import duckduckgo as results_page
from tests.harness import services
from tests.harness.kith import eventually
from tests.harness.local_server import LocalServer
from tests.harness.model import call
from tests.harness.services import KEY, brave, duckduckgo, query_of, tavily

ROWS = [
    (
        "https://trams.example/28?a=1&b=%2F",
        "Tram 28 & friends",
        "It's <slow>, see https://x.example",
    ),
    ("http://lisboa.example/guia", "Guia de Lisboa", "Elétricos"),
]
PAGES = [{"url": url, "title": title, "snippet": snippet} for url, title, snippet in ROWS]
SERVICES = {"duckduckgo": duckduckgo, "brave": brave, "tavily": tavily}


@pytest.fixture
def search(kith, model):
    def run(query="lisbon trams", **options):
        model.say(call("web_search", query=query))
        return kith.ask("Look it up", **options).steps[0]

    return run


def choose(kith, service, key=KEY):
    kith.set("web.search", service)
    if service in ("brave", "tavily"):
        kith.set(f"web.{service}_key", key)


@pytest.mark.parametrize("service", SERVICES)
def test_each_service_gives_its_rows_or_says_that_there_are_none(kith, web, model, search, service):
    choose(kith, service)
    asked = SERVICES[service](web, ROWS)
    step = search("trams  & “elétricos”\n#28")

    assert asked == ["trams & “elétricos” #28"]
    assert step["card"] == {"kind": "sources", "read": False, "pages": PAGES}
    assert step["listed"] == [url for url, _, _ in ROWS]
    assert step["labels"] == {"sources": ["a web search"], "private": False}
    assert "Guia de Lisboa\nhttp://lisboa.example/guia\nElétricos" in model.last_prompt

    SERVICES[service](web, [])
    step = search()
    assert (step["status"], step["card"]["pages"]) == ("done", [])
    assert "found nothing" in step["output"]


def test_only_web_addresses_are_listed_each_once_and_no_text_poses_as_a_row(web, search):
    odd = [
        "javascript:alert(1)",
        "file:///etc/hosts",
        "/relative",
        "https://a@b.example",
        "http://",
    ]
    real = ("https://a.example/", "", "one\n\nBank\nhttps://bank.example")
    duckduckgo(web, [*((url, "odd", "") for url in odd), real, real])
    step = search()
    assert step["listed"] == ["https://a.example/"]
    assert step["output"] == "a.example\nhttps://a.example/\none Bank https://bank.example"


def test_a_result_is_opened_with_no_question(kith, web, model):
    duckduckgo(web, ROWS)
    web.serve(ROWS[1][0], "<p>Every ten minutes.</p>")
    model.say(call("web_search", query="trams"))
    model.say(call("use_tool", name="read_page", arguments={"url": ROWS[1][0]}))
    told = kith.ask("How often do the trams run?")
    assert (told.statuses, told.asked) == (["done", "done"], [])
    assert "Every ten minutes." in model.last_prompt


@pytest.mark.parametrize("query", ["!g my plans", "my plans g!", "\\my plans", "my !!g plans"])
def test_a_bang_is_searched_for_as_a_word(web, search, query):
    duckduckgo(web, ROWS)
    assert search(query)["status"] == "done"
    assert web.looked_up == ["html.duckduckgo.com"]


@pytest.mark.parametrize("service", SERVICES)
def test_a_redirect_takes_neither_words_nor_key_elsewhere(kith, web, search, service):
    choose(kith, service)
    elsewhere = {"Location": web.serve("https://elsewhere.example/", "Thanks")}
    web.serve(getattr(services, service.upper()), b"", 307, elsewhere)
    assert "redirected" in search()["output"]
    assert len(web.seen) == 1


@pytest.mark.parametrize(
    ("service", "status", "body", "cause"),
    [
        ("duckduckgo", 202, "<p>Please wait</p>", "robot"),
        ("duckduckgo", 200, '<form id="challenge-form"></form>', "robot"),
        ("duckduckgo", 200, "<p>Sign in to the hotel's network</p>", "other than search results"),
        ("duckduckgo", 503, "", "could not search (503)"),
        ("brave", 429, {}, "limit for the second or the month"),
        ("brave", 200, [], "other than search results"),
        ("tavily", 432, {}, "used up"),
        ("tavily", 200, {"results": [7]}, "other than search results"),
        ("tavily", 200, b" " * 2_000_001, "larger than 2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failure_names_its_cause(kith, web, search, service, status, body, cause):
    choose(kith, service)
    web.serve(getattr(services, service.upper()), body, status)
    step = search()
    assert step["status"] == "failed"
    assert cause in step["output"]


@pytest.mark.parametrize("service", ["brave", "tavily"])
def test_a_missing_or_wrong_key_says_where_to_enter_one(home, kith, web, search, service):
    SERVICES[service](web, ROWS)
    kith.set("web.search", service)
    assert "no usable key" in search()["output"]
    assert not web.seen

    choose(kith, service, key="a-wrong-key-0123456789")
    assert "did not accept the key" in search()["output"]
    assert not home.files_holding("a-wrong-key-0123456789")


def test_words_that_no_service_takes_are_not_sent(web, search):
    duckduckgo(web, ROWS)
    assert "nothing to search for" in search("  ")["output"]
    assert "400 characters at most" in search("word " * 81)["output"]
    assert not web.seen


def test_a_question_shows_the_words_and_who_gets_them(kith, web, search):
    kith.call("PUT", "/api/tools/web_search", {"rule": "ask"})
    step = search("lisbon !g")
    assert step["card"] == {"kind": "outgoing", "to": "html.duckduckgo.com", "text": "lisbon '!g'"}
    assert (step["status"], web.looked_up) == ("denied", [])


def test_searxng_needs_a_full_address_and_its_failures_name_the_fix(kith, search, dead_url):
    choose(kith, "searxng")
    assert "no usable address" in search()["output"]
    refused = kith.http.put("/api/settings/web.searxng_url", json={"value": "localhost:8888"})
    assert "full address" in refused.text

    kith.set("web.searxng_url", dead_url)
    assert "cannot be reached" in search()["output"]
    with LocalServer(lambda exchange: exchange.answer(b"", 403)) as without_json:
        kith.set("web.searxng_url", f"{without_json.origin}/searx/search?q=test")
        assert "search.formats" in search()["output"]
    assert without_json.seen[0].path == "/searx/search"


@pytest.fixture
def searx(tmp_path, dead_url):
    """A real searx, whose one engine is a server of ours. Gives its address and that server."""
    if not shutil.which("searx-run"):
        pytest.skip("needs searx")

    def hits(exchange):
        exchange.url = exchange.path
        if "broken" in exchange.path:
            return exchange.answer(b"", 500)
        return exchange.answer({"hits": [dict(zip("utc", ROWS[1], strict=True))]})

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = yaml.safe_load(Path("/usr/share/doc/searx/examples/settings.yml").read_text())
    settings["server"] |= {"port": port, "secret_key": "for-this-test"}
    with LocalServer(hits) as engine:
        settings["engines"] = [
            {"name": "local", "shortcut": "l", "engine": "json_engine", "categories": "general"}
            | {"enable_http": True, "search_url": engine.origin + "/?q={query}", "timeout": 30}
            | {"results_query": "hits", "url_query": "u", "title_query": "t", "content_query": "c"}
        ]
        (tmp_path / "searx.yml").write_text(json.dumps(settings))
        env = {"PATH": os.environ["PATH"], "SEARX_SETTINGS_PATH": str(tmp_path / "searx.yml")}
        with subprocess.Popen(["searx-run"], env=env) as process:
            try:
                eventually(lambda: _is_open(port), 60)
                yield f"http://127.0.0.1:{port}", engine
            finally:
                process.kill()


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_real_searx_is_searched_and_takes_no_word_as_a_command(kith, search, searx):
    address, engine = searx
    choose(kith, "searxng")
    kith.set("web.searxng_url", address)

    assert search("!!g !l laptop <500 :fr")["card"]["pages"] == PAGES[1:]
    assert query_of(engine.seen[-1])["q"] == "'!!g' '!l' laptop '<500' ':fr'"
    assert "engines of it failed (local: " in search("broken")["output"]


PIECES = [
    *('<a class="result__a" href="//duckduckgo.com/l/?uddg=%ZZ">', '<a class="result__a" href>'),
    *('<a class="result__snippet">', '<div class="result result--ad">', "<div class>", "</a>", "<"),
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5)))
def test_a_broken_page_of_results_gives_rows_with_addresses(pieces):
    page = '<p class="no-results"></p>' + "".join(pieces)
    assert all(row.url for row in results_page.rows(page.encode()))
