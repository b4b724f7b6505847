"""The way out. Only servers that a test starts are connected to; other ranges are only checked."""

import asyncio

import pytest

from kith.net.check import Blocked, Purpose, allowed_addresses
from kith.net.way_out import Bearer, Network, WayOut
from kith.store.vault import Secret
from tests.harness.local_server import LocalServer

PUBLIC, CHOSEN = Purpose("read a page"), Purpose("talk to a model", chosen=True)


def resolving_to(*addresses):
    async def resolve(host):
        assert addresses, "there should have been no look-up"
        return list(addresses)

    return resolve


def check(host, purpose, *addresses, local_only=False):
    return asyncio.run(allowed_addresses(host, purpose, local_only, resolving_to(*addresses)))


def get(url, purpose, *addresses, local_only=False, **options):
    async def run():
        way_out = WayOut(lambda: local_only, network=Network(resolving_to(*addresses)))
        try:
            return await way_out.client(purpose).get(url, follow_redirects=True, **options)
        finally:
            await way_out.close()

    return asyncio.run(run())


@pytest.fixture
def site():
    with LocalServer(lambda exchange: exchange.answer("reached")) as server:
        yield server


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "192.168.0.1", "169.254.0.9", "100.64.0.1", "0.0.0.0", "::1"),
        *("fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "224.0.0.1"),
    ],
)
def test_a_private_address_is_for_chosen_purposes_only(address):
    with pytest.raises(Blocked, match="not a public address"):
        check("site.example", PUBLIC, "93.184.216.34", address)
    assert check("site.example", CHOSEN, address)


def test_a_public_address_passes():
    assert check("site.example", PUBLIC, "93.184.216.34") == ["93.184.216.34"]


@pytest.mark.parametrize("host", ["site.example", "192.168.0.1", "localhost.example"])
def test_local_only_refuses_before_any_look_up(host):
    with pytest.raises(Blocked, match="Nothing leaves this computer"):
        check(host, CHOSEN, local_only=True)


def test_local_only_still_reaches_this_computer(site):
    assert get(f"http://localhost:{site.port}", CHOSEN, local_only=True).json() == "reached"


def test_the_checked_address_is_the_one_connected_to_under_the_same_name(site):
    response = get(f"http://site.example:{site.port}/a", CHOSEN, "127.0.0.1")
    assert response.url.host == "site.example"
    assert site.seen[0].headers["Host"] == f"site.example:{site.port}"


def test_a_blocked_request_never_connects(site):
    with pytest.raises(Blocked):
        get(site.origin, PUBLIC)
    assert not site.seen


def redirecting_to(url):
    return LocalServer(lambda exchange: exchange.answer(b"", 302, {"Location": url}))


def test_a_redirect_is_checked_again(site):
    with redirecting_to(f"http://site.example:{site.port}") as first, pytest.raises(Blocked):
        get(first.origin, CHOSEN, "127.0.0.1", local_only=True)
    assert not site.seen


def test_a_secret_goes_only_to_its_own_origin(site):
    with redirecting_to(site.origin) as first:
        auth = Bearer(Secret("key", first.origin))
        get(first.origin, CHOSEN, auth=auth)
        get(site.origin, CHOSEN, auth=auth)
    assert first.seen[0].headers["Authorization"] == "Bearer key"
    assert [exchange.headers["Authorization"] for exchange in site.seen] == [None, None]


def test_a_proxy_carries_chosen_addresses_but_not_past_local_only(site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.origin)
    monkeypatch.setenv("no_proxy", "")
    get("http://site.example/a", CHOSEN)
    with pytest.raises(Blocked):
        get("http://site.example/b", CHOSEN, local_only=True)
    assert [exchange.path for exchange in site.seen] == ["http://site.example/a"]


def test_no_cookie_is_kept(site):
    headers = {"Location": site.origin, "Set-Cookie": "seen=1"}
    with LocalServer(lambda exchange: exchange.answer(b"", 302, headers)) as first:
        get(first.origin, CHOSEN)
    assert site.seen[0].headers["Cookie"] is None


def test_a_proxy_gets_the_checked_address_of_a_page_and_never_a_private_one(site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.origin)
    monkeypatch.setenv("no_proxy", "")
    get("http://site.example/a", PUBLIC, "93.184.216.34")
    with pytest.raises(Blocked):
        get("http://site.example/b", PUBLIC, "10.0.0.1")
    assert [exchange.path for exchange in site.seen] == ["http://93.184.216.34/a"]


def test_a_download_under_way_ends_when_the_switch_goes_on(web):
    url, switch = web.serve("https://big.example/", b"x" * 5_000_000), []

    async def download():
        way_out = WayOut(lambda: bool(switch), network=web.network)
        async with way_out.client(PUBLIC).stream("GET", url) as response:
            async for chunk in response.aiter_bytes():
                switch.append(chunk)

    with pytest.raises(Blocked):
        asyncio.run(download())
    assert len(switch) == 1
