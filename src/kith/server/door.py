"""What every request passes first: Host, Origin and sign-in. A new route is closed by default."""

import logging
from collections.abc import Callable, Collection
from pathlib import Path
from urllib.parse import quote, urlsplit

from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kith.accounts.keys import Key, Keys
from kith.core.errors import KithError, Locked, NotAllowed, NotSignedIn, Unexpected
from kith.server.errors import LARGEST_BODY, BodyTooLarge, refuse

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_PUBLIC = ("/healthz", "/api/sign-in", "/signin")


def cookie_name(request: HTTPConnection) -> str:
    """Browsers share cookies between ports, so two Kiths on one computer need two names."""
    return f"kith_{request.scope['server'][1]}"


class Door:
    def __init__(
        self,
        app: ASGIApp,
        keys: Keys,
        hosts: Collection[str],
        log: Path,
        before_routing: Callable[[str], None],
    ) -> None:
        self._app, self._keys, self._log, self._before_routing = app, keys, log, before_routing
        self._hosts = {*LOOPBACK_NAMES, *hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answering = False

        async def send_guarded(message: Message) -> None:
            nonlocal answering
            if message["type"] == "http.response.start":
                answering, headers = True, [*message.get("headers", ()), *_HEADERS]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
                message["headers"] = headers
            await send(message)

        try:
            answer = await self._turned_away(HTTPConnection(scope)) or self._app
            await answer(scope, receive, send_guarded)
        except ClientDisconnect:
            pass
        except Exception as error:
            if not isinstance(error, KithError):
                logging.getLogger(__name__).exception("A request failed")
            if not answering:
                known = error if isinstance(error, KithError) else Unexpected(error, self._log)
                await refuse(known)(scope, receive, send_guarded)

    async def _turned_away(self, request: HTTPConnection) -> Response | None:
        path: str = request.scope["path"]
        is_api = path.startswith(("/api/", "/v1/", "/mcp"))
        self._check_origin(request, is_api)
        if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
            raise BodyTooLarge

        request.state.key = key = await self._key(request)
        if path in _PUBLIC or path.startswith("/signin/"):
            self._before_routing(path)
            return None
        if key is None and not is_api and not path.startswith("/assets/"):
            return RedirectResponse(f"/signin?next={quote(path)}" if path != "/" else "/signin")
        if key is None:
            raise NotSignedIn("Sign in first, or send a token from `kith token create NAME`.")
        if self._keys.locked and key.kind != "terminal":
            raise Locked
        if key.audience.kind != "owner" and not path.startswith("/v1/"):
            raise NotAllowed("An app's token reaches only /v1. Make one with --owner for the rest.")
        self._before_routing(path)
        return None

    def _check_origin(self, request: HTTPConnection, is_api: bool) -> None:
        """Host stops a site that points its own name at this computer; Origin stops the others."""
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if _split(f"//{host}")[1] not in self._hosts:
            raise NotAllowed(
                f"Kith does not answer to the name {host!r:.80}. Use localhost, or add the name "
                "with: kith config set server.allowed_hosts NAME"
            )
        site = request.headers.get("sec-fetch-site", "none")
        if (origin is not None and _split(origin)[0] != host) or (
            is_api and site not in ("same-origin", "none")
        ):
            raise NotAllowed("Kith does not take requests from other sites. Open its own page.")

    async def _key(self, request: HTTPConnection) -> Key | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return await self._keys.find("token", token.strip())
        cookie = request.cookies.get(cookie_name(request))
        return await self._keys.find("device", cookie) if cookie else None


def _split(url: str) -> tuple[str | None, str | None]:
    """The host with its port and without, or Nones if it is not a plain one."""
    try:
        parts = urlsplit(url.lower())
    except ValueError:
        return None, None
    return (None, None) if "@" in parts.netloc or parts.path else (parts.netloc, parts.hostname)
