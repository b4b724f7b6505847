"""Reading DuckDuckGo's page of results for browsers without JavaScript. It has no API for them."""

from html.parser import HTMLParser
from urllib.parse import parse_qs, urlsplit

from kith.core.cards import Source
from kith.core.errors import Unavailable

TURNED_AWAY = (
    "DuckDuckGo took this computer for a robot, as it does after many searches. "
    "Try again in an hour, or choose another search service in Settings."
)
_FIELDS = {"result__a": "title", "result__snippet": "snippet"}


def rows(body: bytes) -> list[Source]:
    """Raises ValueError if this is no page of results, so that a new layout is not "no results"."""
    page = _Page()
    page.feed(body.decode(errors="replace"))
    if page.is_challenge:
        raise Unavailable(TURNED_AWAY)
    if not page.rows and not page.says_none:
        raise ValueError
    return [Source(**row) for row in page.rows if not _is_advert(row["url"])]


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[dict[str, str]] = []
        self.is_challenge = self.says_none = self._in_advert = False
        self._reading: tuple[str, str] | None = None  # the tag that is open, and the row's field

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        classes = set((given.get("class") or "").split())
        self.is_challenge |= given.get("id") == "challenge-form"
        self.says_none |= bool(classes & {"no-results", "result--no-result"})
        if "result" in classes:
            self._in_advert = "result--ad" in classes
        if "result__a" in classes:
            url = "" if self._in_advert else _unwrapped(given.get("href") or "")
            self.rows.append({"url": url, "title": "", "snippet": ""})
        if self.rows and (marks := classes & _FIELDS.keys()):
            self._reading = tag, _FIELDS[marks.pop()]

    def handle_data(self, data: str) -> None:
        if self._reading:
            self.rows[-1][self._reading[1]] += data

    def handle_endtag(self, tag: str) -> None:
        if self._reading and self._reading[0] == tag:
            self._reading = None


def _unwrapped(link: str) -> str:
    """A link is either the page's own address, or DuckDuckGo's redirect to it."""
    if link.removeprefix("https:").startswith("//duckduckgo.com/l/?"):
        return parse_qs(urlsplit(link).query).get("uddg", [""])[0]
    return link


def _is_advert(url: str) -> bool:
    return not url or url.startswith("https://duckduckgo.com/y.js")
