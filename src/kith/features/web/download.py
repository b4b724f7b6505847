"""Fetching from the web within limits of size and time, with a plain reason when that fails."""

import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

import httpx2

from kith import __version__
from kith.core.errors import NotFound, TooLarge, Unavailable
from kith.net.address import Url

LARGEST = 40_000_000
SECONDS = 45
MOST_REDIRECTS = 8

# Many sites turn away a client that does not name itself in this form.
HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; Kith/{__version__})",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
}
_NEVER_TEXT = {"image": "a picture", "audio": "a sound file", "video": "a video", "font": "a font"}


@dataclass(frozen=True)
class Download:
    url: Url  # after redirects
    content_type: str
    data: bytearray


async def download(client: httpx2.AsyncClient, url: Url) -> Download:
    """Redirects are followed here, since the client would read each one's body without a limit."""
    deadline = asyncio.get_running_loop().time() + SECONDS
    for _ in range(MOST_REDIRECTS + 1):
        async with opened(
            client, client.build_request("GET", url, headers=HEADERS), deadline
        ) as got:
            if not got.next_request:
                _check(got, url.host)
                return Download(url, got.headers.get("Content-Type", ""), await body_of(got))
        try:
            url = Url.parse(str(got.next_request.url))
        except ValueError as error:
            raise Unavailable(
                f"{url.host} redirects to an address that Kith does not open ({error}). "
                "Use another source."
            ) from None
    raise Unavailable(
        f"The page redirects more than {MOST_REDIRECTS} times, as one that needs cookies or a "
        "sign-in can. Open it in a browser."
    )


@asynccontextmanager
async def opened(
    client: httpx2.AsyncClient, request: httpx2.Request, deadline: float
) -> AsyncIterator[httpx2.Response]:
    """The response, with its body unread. The deadline, in the loop's time, covers reading it."""
    host = request.url.raw_host.decode()
    try:
        async with asyncio.timeout_at(deadline):
            async with aclosing(await client.send(request, stream=True)) as response:
                yield response
    except (TimeoutError, httpx2.TimeoutException):
        raise Unavailable(f"{host} took too long to answer. Try again later.") from None
    except httpx2.ConnectError as error:
        if fault := _certificate_fault(error):
            raise Unavailable(
                f"The certificate of {host} cannot be trusted ({fault}), so Kith sent it nothing. "
                "Use another source, or check this computer's date."
            ) from None
        raise Unavailable(
            f"{host} cannot be reached ({error}). Check the address and this computer's connection."
        ) from None
    except (httpx2.HTTPError, httpx2.InvalidURL, ssl.SSLError):
        raise Unavailable(f"The answer from {host} was cut off or damaged. Try again.") from None


async def body_of(response: httpx2.Response, largest: int = LARGEST) -> bytearray:
    """The client unpacks a megabyte at a time, so a small file cannot swell far past the limit."""
    too_large = TooLarge(
        f"The answer from {response.url.host} is larger than {largest // 1_000_000} MB, which is "
        "the most that Kith reads. Use another source."
    )
    declared = response.headers.get("Content-Length", "")
    if declared.isdecimal() and int(declared) > largest:
        raise too_large
    data = bytearray()
    async for piece in response.aiter_bytes():
        data += piece
        if len(data) > largest:
            raise too_large
        await asyncio.sleep(0)  # unpacking waits for nothing, and so would hold the loop
    return data


def _check(response: httpx2.Response, host: str) -> None:
    status = response.status_code
    if status in (404, 410):
        raise NotFound(f"{host} has no such page ({status}). Check the address, or search for it.")
    if status in (401, 402, 403, 451):
        raise Unavailable(
            f"{host} refused to show this page ({status}); it may need a sign-in, or admit only "
            "browsers. Open it in a browser, or use another source."
        )
    if not response.is_success:
        raise Unavailable(f"{host} could not give the page ({status}). Try again later.")
    if what := _NEVER_TEXT.get(response.headers.get("Content-Type", "").lower().partition("/")[0]):
        raise Unavailable(
            f"This address is {what}, and Kith reads only text. Open it in a browser."
        )


def _certificate_fault(error: BaseException | None) -> str | None:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return str(getattr(error, "verify_message", error)).rstrip(".") if error else None
