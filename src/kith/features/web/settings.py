"""Which service searches the web, and how it is reached."""

import operator
from typing import Literal

from kith.net.address import Url
from kith.settings.setting import Setting
from kith.store.home import Home


def _instance(address: str, home: Home) -> str:
    if not address:
        return ""
    try:  # a guessed scheme would be wrong for most instances at home
        url = Url.parse(address if "://" in address else "")
    except ValueError:
        raise ValueError(
            "It should be a full address with no password, such as http://localhost:8888"
        ) from None
    return url.partition("?")[0].rstrip("/").removesuffix("/search")


PROVIDER = Setting[str](
    key="web.search",
    type=Literal["duckduckgo", "searxng", "brave", "tavily"],
    default="duckduckgo",
    title="Search with",
    description="The service that gets the words of each web search. DuckDuckGo needs no set-up.",
    section="Web search",
    choices={
        "duckduckgo": "DuckDuckGo",
        "searxng": "SearXNG",
        "brave": "Brave",
        "tavily": "Tavily",
    },
)
SEARXNG_ADDRESS = Setting[str](
    key="web.searxng_url",
    type=str,
    default="",
    title="SearXNG address",
    description="Your SearXNG, such as http://localhost:8888. It must allow the json format.",
    section="Web search",
    check=_instance,
    loosens=operator.ne,
)
BRAVE_KEY = Setting[str](
    key="web.brave_key",
    type=str,
    default="",
    title="Brave key",
    description="A key for Brave's Search API, from api-dashboard.search.brave.com.",
    section="Web search",
    secret_for="https://api.search.brave.com",
)
TAVILY_KEY = Setting[str](
    key="web.tavily_key",
    type=str,
    default="",
    title="Tavily key",
    description="A key for Tavily's API, from app.tavily.com.",
    section="Web search",
    secret_for="https://api.tavily.com",
)

SETTINGS = [PROVIDER, SEARXNG_ADDRESS, BRAVE_KEY, TAVILY_KEY]
