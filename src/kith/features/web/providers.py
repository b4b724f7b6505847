"""The search services: what each is sent, and how its answer becomes rows."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from html import unescape
from typing import Any

from pydantic_core import from_json

from kith.core.cards import Source
from kith.core.errors import Unavailable
from kith.features.web import duckduckgo
from kith.features.web.settings import BRAVE_KEY, SEARXNG_ADDRESS, TAVILY_KEY
from kith.settings.setting import Setting

MOST_ROWS = 8


@dataclass(frozen=True, kw_only=True)
class Provider:
    name: str
    base: str | Setting[str]  # a setting is the person's own choice, and so may be private
    path: str
    method: str = "POST"
    sends: Callable[[str], dict[str, Any]]  # the words, as a request's `params`, `data` or `json`
    headers: Mapping[str, str] = field(default_factory=dict)
    key: Setting[str] | None = None
    key_header: tuple[str, str] = ("Authorization", "Bearer ")  # its name, and its value's start
    has_commands: bool = False  # whether a word such as !g sends the search somewhere else
    rows: Callable[[bytes], list[Source]]
    faults: Mapping[int, str]  # by status


def _listed(rows: list[Any], snippet: str) -> list[Source]:
    return [
        Source(
            url=row.get("url") or "", title=row.get("title") or "", snippet=row.get(snippet) or ""
        )
        for row in rows
    ]


def _searxng_rows(body: bytes) -> list[Source]:
    answer = from_json(body)
    if not answer["results"] and (failed := answer.get("unresponsive_engines")):
        reasons = ", ".join(f"{engine}: {reason}" for engine, reason in failed)
        raise Unavailable(
            f"SearXNG found nothing, and engines of it failed ({reasons:.300}). "
            "Try again later, or turn on other engines in SearXNG."
        )
    return _listed(answer["results"], "content")


def _brave_rows(body: bytes) -> list[Source]:
    answer = from_json(body)
    if answer["type"] != "search":
        raise ValueError

    def plain(marked: str) -> str:
        return unescape(re.sub("</?strong>", "", marked))

    rows = _listed((answer.get("web") or {}).get("results", []), "description")  # absent if none
    return [Source(url=r.url, title=plain(r.title), snippet=plain(r.snippet)) for r in rows]


_SPENT = "The {0} plan's searches are used up. Raise its limit at {0}, or choose another service."
_WRONG_KEY = "{0} did not accept the key. Enter a working one in Settings, under Web search."

PROVIDERS = {
    "duckduckgo": Provider(
        name="DuckDuckGo",
        base="https://html.duckduckgo.com",
        path="/html/",
        sends=lambda words: {"data": {"q": words, "b": "", "kl": "wt-wt"}},
        headers={  # what its own form sends, and what it looks at to tell robots
            "Referer": "https://html.duckduckgo.com/",
            "Sec-Fetch-Mode": "navigate",
            "Accept-Language": "en",
        },
        has_commands=True,
        rows=duckduckgo.rows,
        faults=dict.fromkeys((202, 403, 418, 429), duckduckgo.TURNED_AWAY),
    ),
    "searxng": Provider(
        name="SearXNG",
        base=SEARXNG_ADDRESS,
        path="/search",
        sends=lambda words: {"data": {"q": words, "format": "json"}},
        has_commands=True,
        rows=_searxng_rows,
        faults={
            403: "SearXNG does not allow JSON. Add json to search.formats in its settings.yml.",
            404: "There is no SearXNG at this address. Correct it in Settings, under Web search.",
            429: "SearXNG's limiter turned Kith away. Add this computer to its pass_ip list.",
        },
    ),
    "brave": Provider(
        name="Brave",
        base="https://api.search.brave.com",
        path="/res/v1/web/search",
        method="GET",
        sends=lambda words: {"params": {"q": words, "count": MOST_ROWS, "result_filter": "web"}},
        headers={"Accept": "application/json"},
        key=BRAVE_KEY,
        key_header=("X-Subscription-Token", ""),
        rows=_brave_rows,
        faults={
            **dict.fromkeys((400, 401, 403), _WRONG_KEY.format("Brave")),
            402: _SPENT.format("Brave"),
            422: "Brave did not accept the key, or the search had too many words. "
            "Check the key in Settings, under Web search.",
            429: "Brave's limit for the second or the month is reached. "
            "Try again, or raise the plan's limit at Brave.",
        },
    ),
    "tavily": Provider(
        name="Tavily",
        base="https://api.tavily.com",
        path="/search",
        sends=lambda words: {"json": {"query": words, "max_results": MOST_ROWS}},
        headers={"Accept": "application/json"},
        key=TAVILY_KEY,
        rows=lambda body: _listed(from_json(body)["results"], "content"),
        faults={
            400: "Tavily did not accept these words. Search for others.",
            **dict.fromkeys((401, 403), _WRONG_KEY.format("Tavily")),
            429: "Tavily is getting too many searches from this key. Try again in a minute.",
            **dict.fromkeys((432, 433), _SPENT.format("Tavily")),
        },
    ),
}
