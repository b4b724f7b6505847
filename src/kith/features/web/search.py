"""One web search, with whichever service the person chose."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress

import httpx2

from kith.agent.space import Space
from kith.core.cards import Source
from kith.core.errors import KithError, TooLarge, Unavailable
from kith.features.web.download import HEADERS, body_of, opened
from kith.features.web.providers import MOST_ROWS, PROVIDERS
from kith.features.web.settings import PROVIDER
from kith.net.address import Url
from kith.net.check import Purpose
from kith.net.way_out import origin_of
from kith.settings.setting import Setting

LONGEST = 400  # the shortest of the services' own limits
SECONDS = 20
LARGEST = 2_000_000

# !g and g! go to another site, and \word to the first result. SearXNG also has ?engine, :fr, <3.
_COMMAND = re.compile(r"(?<!\S)(?:[!\\?:<]\S*|\S*!)(?!\S)")


class Search:
    """Making one sends nothing, and says where the `words` would go."""

    def __init__(self, space: Space, query: str) -> None:
        self._space = space
        self._provider = provider = PROVIDERS[space.config.get(PROVIDER)]
        base = provider.base
        if isinstance(base, Setting) and not (base := space.config.get(base)):
            raise self._lacks("address")
        self.url = Url.parse(f"{base}{provider.path}")

        words = " ".join(query.split())
        self.words = _COMMAND.sub(r"'\g<0>'", words) if provider.has_commands else words
        if not words:
            raise KithError("There is nothing to search for. Give a few words.")
        if len(self.words) > LONGEST:
            raise TooLarge(f"A search may have {LONGEST} characters at most. Use fewer words.")

    async def run(self) -> list[Source]:
        provider = self._provider
        purpose = Purpose("search the web", chosen=isinstance(provider.base, Setting))
        client = self._space.way_out.client(purpose)
        headers = HEADERS | dict(provider.headers) | self._key_header()
        request = client.build_request(
            provider.method, self.url, headers=headers, **provider.sends(self.words)
        )
        async with opened(client, request, asyncio.get_running_loop().time() + SECONDS) as response:
            if response.status_code != 200:
                raise Unavailable(self._fault(response))
            body = bytes(await body_of(response, LARGEST))

        try:
            rows = await asyncio.to_thread(provider.rows, body)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Unavailable(
                f"{provider.name} answered with something other than search results. "
                "Try again, or check the search service in Settings."
            ) from None
        return list(_tidied(rows))[:MOST_ROWS]

    def _key_header(self) -> dict[str, str]:
        if not self._provider.key:
            return {}
        key = self._space.vault.get(self._provider.key.key)
        if not key or key.origin != origin_of(self.url) or not re.fullmatch("[!-~]+", key.value):
            raise self._lacks("key")
        name, start = self._provider.key_header
        return {name: start + key.value}

    def _fault(self, response: httpx2.Response) -> str:
        name, status = self._provider.name, response.status_code
        if response.is_redirect:
            return (
                f"{name} redirected the search, and Kith sends your words to no other address. "
                "Try other words, or check the search service in Settings."
            )
        usual = f"{name} could not search ({status}). Try again later."
        return self._provider.faults.get(status, usual)

    def _lacks(self, what: str) -> KithError:
        return KithError(
            f"Kith searches with {self._provider.name}, and has no usable {what} for it. "
            "Enter one in Settings, under Web search."
        )


def _tidied(rows: list[Source]) -> Iterator[Source]:
    """Each web address once, with its texts on one line, so that no text can pose as a row."""
    seen = set()
    for row in rows:
        with suppress(ValueError):
            if re.match("https?://", row.url, re.I) and (url := Url.parse(row.url)) not in seen:
                seen.add(url)
                title, snippet = (" ".join(text.split()) for text in (row.title, row.snippet))
                yield Source(url=url, title=title[:150] or url.host, snippet=snippet[:400])
