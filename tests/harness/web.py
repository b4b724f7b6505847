"""The whole public web, on one loopback server behind a resolver that asks nobody.

Every site resolves to a public address, so Kith's own check runs as it does for people. Only
after that check is the connection turned to loopback. No other address is ever connected to.
"""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from kith.net.way_out import Network
from tests.harness.local_server import LocalServer

PUBLIC = "93.184.216.34"


class StandInWeb(LocalServer):
    def __init__(self):
        super().__init__()
        self.names = {}  # host: its addresses
        self.looked_up = []
        self.network = Network(self._resolve, self._locate)
        self._pages = {}

    def serve(self, url, body, status=200, headers=None):
        """`body` is HTML, bytes, a JSON value or `handler(exchange)`. A query is optional."""
        self.names.setdefault(urlsplit(url).hostname, [PUBLIC])
        if isinstance(body, str):
            body, headers = (
                body.encode(),
                {"Content-Type": "text/html; charset=utf-8"} | (headers or {}),
            )
        respond = (
            body if callable(body) else lambda exchange: exchange.answer(body, status, headers)
        )
        self._pages[url if urlsplit(url).path else f"{url}/"] = respond
        return url

    def all_that_was_sent(self):
        """Every name looked up, and every request's address, headers and body."""
        requests = (f"{e.url}\n{e.headers}\n{e.body.decode(errors='replace')}" for e in self.seen)
        return "\n".join([*self.looked_up, *requests])

    def _note_and_respond(self, exchange):
        _, scheme, path = exchange.path.split("/", 2)
        exchange.path, exchange.url = f"/{path}", f"{scheme}://{exchange.headers['Host']}/{path}"
        super()._note_and_respond(exchange)

    def respond(self, exchange):
        page = self._pages.get(exchange.url) or self._pages.get(exchange.url.partition("?")[0])
        return page(exchange) if page else exchange.answer(b"Not found", 404)

    async def _resolve(self, host):
        self.looked_up.append(host)
        if host not in self.names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return self.names[host]

    def _locate(self, url):
        if ip_address(url.host).is_loopback:
            return url
        assert url.host == PUBLIC, f"a test tried to connect to {url.host}"
        path = f"/{url.scheme}".encode() + url.raw_path
        return url.copy_with(scheme="http", host="127.0.0.1", port=self.port, raw_path=path)
