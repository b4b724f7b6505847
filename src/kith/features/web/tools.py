"""Searching the web and reading a page. Every turn imports this, so the rest loads on use."""

import asyncio

from kith.agent.tool import FromOne, Preview, Result, tool
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.core.cards import Outgoing, Source, Sources
from kith.core.labels import SEARCH, Labels
from kith.core.tokens import clipped, estimate
from kith.net.address import Url

_NOTE_TOKENS = 40


async def _preview_search(turn: Turn, query: str) -> Preview:
    from kith.features.web.search import Search

    search = Search(turn.space, query)
    card = Outgoing(to=search.url.host, text=search.words)
    return Preview("Search the web for this?", card, basis=search.url)


@tool(
    effect=Effect.FETCH,
    label="Search the web",
    about="Sends the words to the search service that you chose.",
    title="Search the web for “{query}”",
    preview=_preview_search,
    source=SEARCH,
)
async def web_search(turn: Turn, query: str) -> Result:
    """Search the web. To open a result, call use_tool with name read_page and argument url."""
    from kith.features.web.search import Search

    rows = await Search(turn.space, query).run()
    # Where there is little room, fewer whole rows serve better than a cut address.
    while len(rows) > 1 and estimate(_listing(rows)) > turn.room:
        rows.pop()
    return Result(
        clipped(_listing(rows), turn.room) or "The search found nothing. Try other words.",
        card=Sources(read=False, pages=rows),
        title=f"Searched the web for “{query:.170}”",
        listed=[row.url for row in rows],
    )


def _listing(rows: list[Source]) -> str:
    return "\n\n".join(f"{row.title}\n{row.url}\n{row.snippet}".strip() for row in rows)


async def _preview_page(turn: Turn, url: Url, part: int) -> Preview:
    return Preview(f"Open this address at {url.host}?", Outgoing(to=url.host, text=url))


@tool(
    effect=Effect.FETCH,
    label="Read a web page",
    about="Public pages and PDFs. Never an address on your own network.",
    title="Read {url}",
    preview=_preview_page,
)
async def read_page(turn: Turn, url: Url, part: FromOne = 1) -> Result:
    """Read a web page or an online PDF. A long one comes in parts."""
    from kith.features.web.reader import Reader

    page = await turn.space.kept(Reader).page(turn.thread.id, url, fresh=part == 1)
    heading = clipped(f"{page.title}\n{page.url}", turn.room // 3)
    room = turn.room - estimate(heading) - _NOTE_TOKENS
    text, parts = await asyncio.to_thread(page.part, part, room)

    note, which = "", ""
    if part < parts:
        which = f", part {part} of about {parts}"
        note = f"\n[Part {part} of about {parts}. To read on, call read_page with part={part + 1}.]"
    elif part > 1:
        which, note = f", part {part} of {part}", f"\n[Part {part}, the last.]"
    return Result(
        f"{heading}\n\n{text.rstrip()}{note}",
        card=Sources(read=True, pages=[Source(url=page.url, title=page.title)]),
        labels=Labels(tuple(sorted({url.host, page.url.host}))),
        title=f"Read {page.url.site}{which}",
        listed=list(dict.fromkeys([url, page.url])),
    )


TOOLS = [web_search, read_page]
