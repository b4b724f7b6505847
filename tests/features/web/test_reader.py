"""Reading a page: downloading it, finding its text, and giving that in parts."""

import gzip
import re
import ssl
import sys
import threading
import time
from datetime import UTC, datetime, timedelta

import psutil
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519

from kith.features.web import download, reader
from kith.net.way_out import Network
from tests.harness.kith import eventually
from tests.harness.local_server import LocalServer
from tests.harness.model import call

URL = "https://news.example/world/story"
PROSE = "The river rose through the night, and by morning the lower town had moved uphill. "
ARTICLE = f"""<!doctype html><html><head><title>The flood</title><script>track()</script></head>
<body><nav><a href="/">Home</a> <a href="/shop">Our shop</a></nav>
<article><h1>The flood</h1><p>{PROSE * 5}</p><h2>What comes next</h2>
<p>{PROSE * 4} See <a href="../maps/1">the map</a> for more.</p></article>
<footer>All rights reserved</footer></body></html>"""
PLAIN, PDF = {"Content-Type": "text/plain"}, {"Content-Type": "application/pdf"}
LONG = "\n".join(f"This is line {number} of a long text." for number in range(3000)).encode()


@pytest.fixture
def read(kith, model):
    def run(url=URL, conversation=None, **more):
        model.say(call("read_page", url=url, **more))
        return kith.ask(f"Read {url}", conversation).steps[0]

    return run


def readers():
    children = psutil.Process().children()
    return [c for c in children if c.status() != "zombie" and reader.MODULE in c.cmdline()]


def test_an_article_comes_as_markdown_without_what_surrounds_it(web, model, read):
    web.serve(URL, ARTICLE)
    step = read()

    assert "read_page: " in model.requests[0]["messages"][-1]["content"]
    assert step["output"].startswith(f"The flood\n{URL}\n")
    assert "## What comes next" in step["output"]
    assert "[the map](https://news.example/maps/1)" in step["output"]
    assert not re.search("Our shop|All rights|track", step["output"])
    pages = [{"url": URL, "title": "The flood", "snippet": ""}]
    assert step["card"] == {"kind": "sources", "read": True, "pages": pages}
    assert not {"lxml", "trafilatura", "pypdfium2"} & sys.modules.keys()


def test_every_kind_of_page_gives_its_text(web, read):
    links = "".join(f'<li><a href="/n/{n}">Story number {n}</a></li>' for n in range(60))
    rows = "".join(f"<tr><td>r{n}</td><td>{n}</td></tr>" for n in range(11_000))
    russian = "<p>Привет, мир</p>".encode("koi8-r")
    for content_type, body, expected in [
        ("text/html", b"Closed today.", "Closed today."),
        ("text/html", f"<ul>{links}</ul>".encode(), "[Story number 59](https://news.example/n/59)"),
        ("text/html", f"<table>{rows}</table>".encode(), "r0 | 0 |\nr1 | 1 |"),
        ("text/html", b"<div>" * 1000 + b"Deep \x00down&#1;", "Deep"),
        ("text/html", b'<base href="/x/"><a href="y">Y</a><a href="//[">Z</a>', "/x/y)Z"),
        ("text/html", b'<base href="//["><p>Odd base</p>', "Odd base"),
        ("text/html; charset=koi8-r", russian, "Привет, мир"),
        ("text/html", b'<meta charset="koi8-r">' + russian, "Привет, мир"),
        ("text/html; charset=iso-8859-1", b"<p>\x80950 caf\xe9</p>", "€950 café"),
        ("application/xhtml+xml", b'<?xml version="1.0" encoding="UTF-8"?><p>Strict</p>', "Strict"),
        ("", b"<!DOCTYPE html><p>No <b>type</b></p>", "No type"),
        ("text/markdown", b"# Notes\n\n  <b>kept</b>", "# Notes\n\n  <b>kept</b>"),
        ("application/json", '{"city": "São Paulo"}'.encode(), '{"city": "São Paulo"}'),
        ("text/plain", "Wide".encode("utf-16"), "\n\nWide"),
    ]:
        web.serve(URL, body, headers={"Content-Type": content_type})
        step = read()
        assert step["status"] == "done", step["output"]
        assert expected in step["output"]
    assert len(readers()) == 1


def test_what_cannot_be_read_says_why(home, web, read):
    for status, content_type, body, cause in [
        (404, "text/html", b"Gone", "no such page (404)"),
        (403, "text/html", b"No", "refused to show"),
        (503, "text/html", b"Busy", "Try again later"),
        (200, "image/png", b"\x89PNG", "is a picture"),
        (200, "application/zip", b"PK\x03\x04\x00\x00", "neither text nor a PDF"),
        (200, "application/pdf", b"%PDF-1.7 canary", "damaged"),
        (200, "text/html", b"<script>canary()</script>", "may need JavaScript"),
        (200, "text/html", b"", "no text"),
    ]:
        web.serve(URL, body, status, {"Content-Type": content_type})
        step = read()
        assert step["status"] == "failed"
        assert cause in step["output"]
    assert "cannot be reached" in read("https://nowhere.example/")["output"]
    assert not re.search("canary|news.example", (home.path / "reader.log").read_text())


def test_recorded_pages_and_pdfs(shared, web, read):
    for name, status, expected in [
        ("html/test_blog.html", "done", "Large language models (LLMs) are powerful tools"),
        ("pdf/GeoTopo-komprimiert.pdf", "done", "[Page 2 of 117]"),
        ("pdf/multicolumn.pdf", "done", "Two-Column Document with Lorem Ipsum"),
        ("pdf/crazyones-pdfa.pdf", "done", "The round pegs in the square holes."),
        ("pdf/libreoffice-writer-password.pdf", "failed", "locked with a password"),
        ("pdf/linn.pdf", "failed", "as a scan does"),
    ]:
        headers = {"Content-Type": "application/octet-stream" if "pdf" in name else "text/html"}
        web.serve(URL, (shared / "data/samples" / name).read_bytes(), headers=headers)
        step = read()
        assert step["status"] == status
        assert expected in step["output"]


def test_a_pdf_comes_page_by_page(web, read):
    page = "<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]{}>>"
    text = "/Contents 5 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R 4 0 R]/Count 2>>",
        page.format(""),
        page.format(text),
        "<</Length 37>>stream\nBT /F 12 Tf 9 9 Td (Rent: 950) Tj ET\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    web.serve(URL, f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>".encode(), headers=PDF)
    assert read()["output"].endswith("[Page 1 of 2]\n(No text.)\n\n[Page 2 of 2]\nRent: 950")


def test_a_long_page_is_fetched_once_for_all_its_parts_and_anew_for_the_first(web, read):
    web.serve(URL, LONG, headers=PLAIN)
    steps = [read()]
    conversation = steps[0]["conversation"]
    while more := re.search(r"part=(\d+)\.]$", steps[-1]["output"]):
        steps.append(read(URL, conversation, part=int(more[1])))

    lines = [line for step in steps for line in step["output"].splitlines() if "is line" in line]
    assert len(steps) > 1
    assert lines == LONG.decode().splitlines()
    assert f"ends with part {len(steps)}" in read(URL, conversation, part=10**9)["output"]
    assert len(web.seen) == 1

    web.serve(URL, "Changed since.")
    assert "Changed since." in read(URL, conversation)["output"]


def test_the_emergency_lock_forgets_pages_and_ends_the_reader(kith, web, read):
    web.serve(URL, LONG, headers=PLAIN)
    conversation = read()["conversation"]
    kith.call("POST", "/api/safety/lock")
    assert not readers()

    kith.call("DELETE", "/api/safety/lock")
    assert read(URL, conversation, part=2)["status"] == "done"
    assert len(web.seen) == 2


def test_a_redirect_is_followed_and_both_hosts_are_named(web, read):
    short = web.serve("http://short.example/x", b"", 301, {"Location": f"{URL}#top"})
    web.serve(URL, ARTICLE)
    step = read(short)
    assert step["labels"] == {"sources": ["news.example", "short.example"], "private": False}
    assert step["listed"] == [short, URL]
    assert "https://news.example/maps/1" in step["output"]


def test_a_redirect_leads_only_to_the_public_web_and_not_forever(web, read):
    web.names["inner.example"] = ["10.0.0.5"]
    for target, status, cause in [
        ("http://inner.example/", "refused", "not a public address"),
        (f"{web.origin}/http/", "refused", "not a public address"),
        ("file:///notes.txt", "failed", "does not open"),
        ("https://news.example:port/", "failed", "could not give the page (302)"),
        (URL, "failed", "more than 8 times"),
    ]:
        web.serve(URL, b"", 302, {"Location": target})
        step = read()
        assert step["status"] == status
        assert cause in step["output"]
    assert [exchange.url for exchange in web.seen] == [URL] * (4 + 9)


def endless(piece, status=200, headers=PLAIN, pause=0.0):
    def respond(exchange):
        exchange.begin(status, headers)
        while True:
            exchange.wfile.write(piece)
            time.sleep(pause)

    return respond


def test_a_huge_endless_or_swelling_page_is_given_up(web, read):
    packed = PLAIN | {"Content-Encoding": "gzip"}
    for page in [
        endless(b"a", headers=PLAIN | {"Content-Length": 10**10}, pause=0.1),
        endless(b"a" * 100_000),
        endless(gzip.compress(b"a" * 30_000_000), headers=packed),
    ]:
        web.serve(URL, page)
        assert "larger than 40 MB" in read()["output"]

    web.serve(URL, endless(b"a" * 100_000, 302, {"Location": "/short"}))
    web.serve("https://news.example/short", gzip.compress(b"Short."), headers=packed)
    assert read()["output"].endswith("Short.")


def test_a_dripping_page_is_given_up(web, read, monkeypatch):
    monkeypatch.setattr(download, "SECONDS", 0.3)
    web.serve(URL, endless(b"a", pause=0.02))
    assert "took too long" in read()["output"]


def test_a_page_that_takes_too_long_to_parse_is_given_up_and_the_next_is_read(
    web, read, monkeypatch
):
    web.serve(URL, f"<p>{PROSE}</p>" * 20_000)
    with monkeypatch.context() as hurried:
        hurried.setattr(reader, "PARSING_SECONDS", 0.01)
        assert "so complex" in read()["output"]
    web.serve(URL, "Simple.")
    assert read()["output"].endswith("Simple.")


def test_stop_ends_a_download(kith, web, model):
    dropped = threading.Event()

    def respond(exchange):
        try:
            endless(b"a", pause=0.02)(exchange)
        finally:
            dropped.set()

    model.say(call("read_page", url=web.serve(URL, respond)))
    conversation = kith.begin(f"Read {URL}")
    eventually(lambda: web.seen)
    kith.call("POST", f"/api/chat/conversations/{conversation}/stop")
    assert dropped.wait(30)


def test_a_question_shows_the_full_address(kith, web, read):
    kith.call("PUT", "/api/tools/read_page", {"rule": "ask"})
    step = read(address := f"{URL}?d={'x' * 500}")
    assert step["card"] == {"kind": "outgoing", "to": "news.example", "text": address}
    assert (step["status"], web.looked_up) == ("denied", [])


def test_a_bad_certificate_is_named_and_nothing_is_sent(home, web, model, tmp_path):
    key, now = ed25519.Ed25519PrivateKey.generate(), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=news.example")
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    pem, unlocked = serialization.Encoding.PEM, serialization.NoEncryption()
    (tmp_path / "site.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, unlocked)
        + certificate.sign(key, None).public_bytes(pem)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "site.pem")
    site = LocalServer(lambda exchange: exchange.answer(b"Hello"))
    site._server.socket = context.wrap_socket(site._server.socket, server_side=True)
    web.network = Network(
        web.network.resolve, lambda url: url.copy_with(host="127.0.0.1", port=url.port or site.port)
    )

    with site, home.running() as kith:
        kith.use(model)
        model.say(call("read_page", url=web.serve(URL, "")))
        [step] = kith.ask(f"Read {URL}").steps
    assert "certificate of news.example cannot be trusted (self-signed" in step["output"]
    assert not site.seen
