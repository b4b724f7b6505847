"""The one factory for HTTP clients. Each request, and each redirect, passes the connect check."""

import asyncio
import ssl
import urllib.request
from collections.abc import AsyncIterator, Callable, Generator
from dataclasses import dataclass
from functools import partial
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx2

from kith import __version__
from kith.net.check import (
    Blocked,
    Purpose,
    Resolver,
    allowed_addresses,
    check_leaving,
    is_this_computer,
    system_resolver,
)
from kith.store.vault import Secret

TIMEOUT = httpx2.Timeout(30, connect=10)
KEEP_SECONDS = 3  # many servers close an idle connection after five


def origin_of(url: str | httpx2.URL) -> str:
    url = httpx2.URL(url)
    return f"{url.scheme}://{url.netloc.decode()}"


class Bearer(httpx2.Auth):
    """Adds a secret as a request leaves, and only to a request for the secret's own origin."""

    def __init__(self, secret: Secret | None, header: str = "Authorization") -> None:
        self._secret, self._header = secret, header

    def auth_flow(
        self, request: httpx2.Request
    ) -> Generator[httpx2.Request, httpx2.Response, None]:
        if self._secret and origin_of(request.url) == self._secret.origin:
            scheme = "Bearer " if self._header == "Authorization" else ""
            request.headers[self._header] = scheme + self._secret.value
        yield request


@dataclass(frozen=True)
class Network:
    """How a name becomes addresses, and where a checked address is. Tests bring their own."""

    resolve: Resolver = system_resolver
    locate: Callable[[httpx2.URL], httpx2.URL] = httpx2.URL


SYSTEM = Network()
Note = Callable[[str, str, bool], None]  # the host, the purpose, and whether it was blocked


class WayOut:
    def __init__(
        self,
        local_only: Callable[[], bool],
        note: Note = lambda *_: None,
        network: Network = SYSTEM,
    ) -> None:
        self._local_only, self._note, self._network = local_only, note, network
        self._clients: dict[Purpose, httpx2.AsyncClient] = {}
        self._pools: dict[tuple[str, str, str | None], httpx2.AsyncHTTPTransport] = {}
        self._trust: ssl.SSLContext | None = None

    def client(self, purpose: Purpose) -> httpx2.AsyncClient:
        """A shared client, which the caller does not close."""
        if purpose not in self._clients:
            self._clients[purpose] = httpx2.AsyncClient(
                transport=_Checked(self, purpose),
                headers={"User-Agent": f"Kith/{__version__}"},
                timeout=TIMEOUT,
                trust_env=False,
                cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),  # it keeps none
            )
        return self._clients[purpose]

    async def send(self, request: httpx2.Request, purpose: Purpose) -> httpx2.Response:
        host, blocked = request.url.raw_host.decode(), False
        try:
            response = await self._send(request, host, purpose)
        except Blocked:
            blocked = True
            raise
        finally:
            self._note(host, purpose.what, blocked)
        if not is_this_computer(host):
            response.stream = _Watched(response, partial(self._check_leaving, host, purpose))
        return response

    async def _send(self, request: httpx2.Request, host: str, purpose: Purpose) -> httpx2.Response:
        self._check_leaving(host, purpose)
        proxy = _proxy_for(request.url)
        pool = await self._pool(request.url, purpose, proxy)
        if proxy and purpose.chosen:  # the proxy may know names that this computer does not
            return await pool.handle_async_request(request)

        try:
            *others, last = await allowed_addresses(
                host, purpose, self._local_only(), self._network.resolve
            )
        except (OSError, UnicodeError) as error:
            raise httpx2.ConnectError(f"the name {host} was not found", request=request) from error
        for address in others:
            try:
                return await pool.handle_async_request(self._pinned(request, address))
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                continue
        return await pool.handle_async_request(self._pinned(request, last))

    def _check_leaving(self, host: str, purpose: Purpose) -> None:
        check_leaving(host, purpose, self._local_only())

    def _pinned(self, request: httpx2.Request, address: str) -> httpx2.Request:
        """The same request to a checked address. The Host header and certificate keep the name."""
        return httpx2.Request(
            request.method,
            self._network.locate(request.url.copy_with(host=address)),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": request.url.raw_host.decode()},
        )

    async def close(self) -> None:
        for pool in self._pools.values():
            await pool.aclose()

    async def _pool(
        self, url: httpx2.URL, purpose: Purpose, proxy: str | None
    ) -> httpx2.AsyncHTTPTransport:
        """Connections are kept by name, since one verified for a name must not serve another.

        Only chosen hosts keep any, as the web has too many.
        """
        if url.scheme == "https" and not self._trust:
            self._trust = await asyncio.to_thread(httpx2.create_ssl_context)
        kept = 10 if purpose.chosen else 0
        key = (url.scheme, url.host if kept else "", proxy)
        if key not in self._pools:
            self._pools[key] = httpx2.AsyncHTTPTransport(
                verify=self._trust or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                limits=httpx2.Limits(max_keepalive_connections=kept, keepalive_expiry=KEEP_SECONDS),
                proxy=proxy,
            )
        return self._pools[key]


class _Checked(httpx2.AsyncBaseTransport):
    def __init__(self, way_out: WayOut, purpose: Purpose) -> None:
        self._way_out, self._purpose = way_out, purpose

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        return await self._way_out.send(request, self._purpose)


class _Watched(httpx2.AsyncByteStream):
    """A download or a reply that is under way ends when "Nothing leaves this computer" goes on."""

    def __init__(self, response: httpx2.Response, check: Callable[[], None]) -> None:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        self._stream, self._check = response.stream, check

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self._check()
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


def _proxy_for(url: httpx2.URL) -> str | None:
    if is_this_computer(url.host):
        return None
    proxy = urllib.request.getproxies().get(url.scheme)
    if not proxy or urllib.request.proxy_bypass(url.host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
