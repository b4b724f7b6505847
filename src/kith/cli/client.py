"""The command line's side of the HTTP API."""

import json
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self
from urllib.parse import quote

import httpx2

from kith.core.errors import KithError, Unavailable
from kith.store.lock import Address


class Refusal(KithError):
    """The server's own error, with its code."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Client:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._http = httpx2.Client(
            base_url=address.url,
            headers={"Authorization": f"Bearer {address.token}"},
            timeout=httpx2.Timeout(None, connect=5),
            trust_env=False,
            verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),  # plain HTTP needs no certificates
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._http.close()

    def call(
        self, method: str, path: str, body: object = None, *, pin: str = "", **query: str | int
    ) -> Any:
        with self._request(method, path, body, query, pin) as response:
            return json.loads(response.read() or "null")

    def events(self, path: str, body: object) -> Iterator[str]:
        with self._request("POST", path, body, {}) as response:
            for event in httpx2.EventSource(response, max_event_size=None):
                yield event.data

    @contextmanager
    def _request(
        self, method: str, path: str, body: object, query: dict[str, str | int], pin: str = ""
    ) -> Iterator[httpx2.Response]:
        headers = {"X-Kith-Pin": quote(pin)} if pin else None
        try:
            with self._http.stream(
                method, path, json=body, params=query, headers=headers
            ) as response:
                if response.is_error:
                    raise Refusal(**json.loads(response.read())["error"])
                yield response
        except UnicodeError as error:
            raise KithError("That text is not valid UTF-8. Convert it and try again.") from error
        except httpx2.HTTPError as error:
            raise Unavailable(
                f"The connection to Kith at {self.address.url} was lost. Run the command again."
            ) from error
