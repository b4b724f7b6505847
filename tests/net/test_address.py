"""Web addresses, as arguments and in text."""

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kith.net.address import Url, addresses_in


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        (" News.Example/a b#top ", "https://news.example/a%20b"),
        ("news.example:8080/a", "https://news.example:8080/a"),
        ("HTTP://news.example", "http://news.example"),
        ("https://bücher.example/ü", "https://xn--bcher-kva.example/%C3%BC"),
    ],
)
def test_an_address_is_spelled_as_it_is_sent(typed, sent):
    assert Url.parse(typed) == sent


@pytest.mark.parametrize(
    "typed",
    [
        *("", "https://", "file:///etc/hosts", "javascript:alert(1)", "ftp://a.example"),
        *("https://bank.example@evil.example", "https://a.example:99999", "https://a.example/\n/b"),
        "https://a.example/" + "x" * 5000,
    ],
)
def test_what_is_no_plain_web_address_is_refused(typed):
    with pytest.raises(ValueError, match="address"):
        Url.parse(typed)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("Read https://a.example/b.", "https://a.example/b"),
        ("(see a.example/b?c=d&e=f)", "https://a.example/b?c=d&e=f"),
        ("what's on www.a.example?", "https://a.example/"),
        ("[Mercury](https://a.example/Mercury_(planet))", "https://a.example/Mercury_(planet)"),
        ("[a.example](https://b.example/c)", "https://b.example/c"),
        ("<http://a.example/b>, please", "http://a.example/b"),
        ("看看 https://a.example/中文。", "https://a.example/中文"),
        ("请看https://a.example/b，谢谢", "https://a.example/b"),
        ("https://a.example/?a[]=1", "https://a.example/?a[]=1"),
    ],
)
def test_addresses_are_found_as_people_write_them(text, address):
    assert Url.parse(address).page in {found.page for found in addresses_in(text)}


def test_a_mail_address_is_no_web_address():
    assert not list(addresses_in("write to ann@mail.example"))


@given(st.text(st.sampled_from("ab.:/?#@%[]() \\\tü１-") | st.characters(), max_size=40))
def test_whatever_is_found_is_sent_as_it_was_judged(text):
    for found in addresses_in(f"https://{text} {text}"):
        assert str(httpx2.URL(found)) == Url.parse(found) == found
