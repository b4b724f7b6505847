"""Turning an address into a page's text, and keeping the last few while they are being read."""

import asyncio

from kith.agent.space import Space
from kith.core.errors import TooLarge
from kith.features.web.download import download
from kith.features.web.parts import Page
from kith.net.address import Url
from kith.net.check import Purpose
from kith.workers.worker import Worker

MODULE = "kith.features.web.reader_process"
PARSING_SECONDS = 30
IDLE_SECONDS = 120
MOST_KEPT = 6
KEPT_SECONDS = 600


class Reader:
    def __init__(self, space: Space) -> None:
        self._space = space
        log = space.config.home.path / "reader.log"
        self._worker = Worker("The page reader", MODULE, {}, log, IDLE_SECONDS)
        self._kept: dict[tuple[str, Url], Page] = {}  # by conversation and address, oldest first
        self._forgetting: asyncio.TimerHandle | None = None

    async def page(self, conversation: str, url: Url, *, fresh: bool) -> Page:
        """Unless it must be `fresh`, the page as this conversation last had it."""
        page = None if fresh else self._known(conversation, url)
        page = page or await self._read(url)
        self._kept.pop((conversation, url), None)
        self._kept[conversation, url] = page
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]

        if self._forgetting:
            self._forgetting.cancel()
        self._forgetting = asyncio.get_running_loop().call_later(KEPT_SECONDS, self._kept.clear)
        return page

    async def stop(self) -> None:
        self._kept.clear()
        await self._worker.stop()

    def _known(self, conversation: str, url: Url) -> Page | None:
        for (where, asked), page in reversed(self._kept.items()):
            if where == conversation and url in (asked, page.url):
                return page
        return None

    async def _read(self, url: Url) -> Page:
        self._worker.wake()
        got = await download(self._space.way_out.client(Purpose("read a page")), url)
        question = {"url": got.url, "content_type": got.content_type}
        try:
            title, text = await self._worker.ask(question, got.data, PARSING_SECONDS)
        except TimeoutError:
            raise TooLarge(
                f"The page is so complex that its text was not found in {PARSING_SECONDS} seconds. "
                "Open it in a browser, or use another source."
            ) from None
        # Blanked before it is cut, or half of a secret could get through.
        return Page(got.url, title or got.url.host, self._space.vault.redact(text))
