"""Stand-ins for the search services and Open-Meteo, served on the stand-in web.

A search service's `rows` are (url, title, snippet). Each gives back the list of what it was asked.
"""

import json
import unicodedata
from datetime import datetime, timedelta
from html import escape
from urllib.parse import parse_qsl, quote, urlsplit

DUCKDUCKGO = "https://html.duckduckgo.com/html/"
BRAVE = "https://api.search.brave.com/res/v1/web/search"
TAVILY = "https://api.tavily.com/search"
PLACES = "https://geocoding-api.open-meteo.com/v1/search"
FORECASTS = "https://api.open-meteo.com/v1/forecast"
KEY = "the-right-key-0123456789"

_HTML = {"Content-Type": "text/html; charset=UTF-8"}


def query_of(exchange):
    return dict(parse_qsl(urlsplit(exchange.url).query))


def duckduckgo(web, rows):
    """An advert comes first, and every second link goes through DuckDuckGo's redirect."""
    asked = []

    def block(link, title, snippet, kind="web-result"):
        return f"""
        <div class="result results_links results_links_deep {kind} ">
          <div class="links_main links_deep result__body">
            <h2 class="result__title">
              <a rel="nofollow" class="result__a" href="{escape(link)}">{escape(title)}</a>
            </h2>
            <div class="result__extras"><a class="result__url" href="{escape(link)}">site</a></div>
            <a class="result__snippet" href="{escape(link)}"><b></b>{escape(snippet)}</a>
          </div>
        </div>"""

    def respond(exchange):
        asked.append(words := dict(parse_qsl(exchange.body.decode()))["q"])
        if any(word.startswith(("!", "\\")) or word.endswith("!") for word in words.split()):
            elsewhere = f"https://elsewhere.example/?q={quote(words)}"
            return exchange.answer(b"", 303, {"Location": elsewhere})
        blocks = [block("https://duckduckgo.com/y.js?ad_domain=shop", "Buy", "Now", "result--ad")]
        for number, (url, title, snippet) in enumerate(rows):
            wrapped = f"//duckduckgo.com/l/?uddg={quote(url, safe='')}&rut=0f3a"
            blocks.append(block(url if number % 2 else wrapped, title, snippet))
        if not rows:
            blocks = [
                '<div class="result result--no-result"><span class="no-results"></span></div>'
            ]
        page = f'<html><body><div id="links" class="results">{"".join(blocks)}</div></body></html>'
        return exchange.answer(page.encode(), 200, _HTML)

    web.serve(DUCKDUCKGO, respond)
    return asked


def brave(web, rows):
    asked = []

    def respond(exchange):
        if exchange.headers["X-Subscription-Token"] != KEY:
            error = {"code": "SUBSCRIPTION_TOKEN_INVALID", "status": 422}
            return exchange.answer({"type": "ErrorResponse", "error": error}, 422)
        asked.append(query_of(exchange)["q"])
        found = [
            {"url": url, "title": title, "description": f"<strong>{escape(snippet)}</strong>"}
            for url, title, snippet in rows
        ]
        return exchange.answer({"type": "search", **({"web": {"results": found}} if rows else {})})

    web.serve(BRAVE, respond)
    return asked


def tavily(web, rows):
    asked = []

    def respond(exchange):
        if exchange.headers["Authorization"] != f"Bearer {KEY}":
            return exchange.answer({"detail": {"error": "Unauthorized"}}, 401)
        asked.append(json.loads(exchange.body)["query"])
        found = [{"url": url, "title": title, "content": text} for url, title, text in rows]
        return exchange.answer({"answer": None, "results": found})

    web.serve(TAVILY, respond)
    return asked


# name, region, its abbreviation, country, its code, population, names in other languages
_TOWNS = [
    ("São Paulo", "São Paulo", "SP", "Brazil", "BR", 12_400_000, {}),
    ("New York", "New York", "NY", "United States", "US", 8_800_000, {}),
    ("Pune", "Maharashtra", "MH", "India", "IN", 3_100_000, {}),
    ("Paris", "Île-de-France", "IDF", "France", "FR", 2_100_000, {}),
    ("Munich", "Bavaria", "BY", "Germany", "DE", 1_260_000, {"de": "München"}),
    ("Portland", "Oregon", "OR", "United States", "US", 650_000, {}),
    ("Lisbon", "Lisbon", "", "Portugal", "PT", 517_000, {"pt": "Lisboa"}),
    ("Albany", "New York", "NY", "United States", "US", 99_000, {}),
    ("Portland", "Maine", "ME", "United States", "US", 68_000, {}),
    ("Gary", "Indiana", "IN", "United States", "US", 67_000, {}),
    ("Paris", "Texas", "TX", "United States", "US", 24_000, {}),
    ("Münchenstein", "Basel-Landschaft", "BL", "Switzerland", "CH", 11_000, {}),
]


def open_meteo(web, change=lambda forecast: None):
    """It is 14:15 on Thursday 6 May 2027, at UTC+5:30. `change` may edit each forecast."""
    asked = []

    def forecast(exchange):
        asked.append(query := query_of(exchange))
        answer = _forecast(query)
        change(answer)
        exchange.answer(answer)

    web.serve(PLACES, lambda exchange: exchange.answer(_places(query_of(exchange))))
    web.serve(FORECASTS, forecast)
    return asked


def _folded(text):
    return unicodedata.normalize("NFD", text.strip().lower()).encode("ascii", "ignore").decode()


def _places(query):
    """By prefix, in English and the language asked for. A state's letters beat a country's."""
    wanted, region, *_ = map(_folded, [*query["name"].split(","), ""])
    is_state = region in {_folded(town[2]) for town in _TOWNS}
    results = []
    for number, (name, state, short, country, code, people, others) in enumerate(_TOWNS, 1):
        local = others.get(query["language"], name)
        regions = [short] if is_state else [state, country, code]
        if (
            wanted
            and any(_folded(each).startswith(wanted) for each in (name, local))
            and (not region or region in map(_folded, regions))
            and query.get("countryCode", code) == code
        ):
            where = {"latitude": number, "longitude": -number, "admin1": state, "country": country}
            results.append({"name": local, "country_code": code, "population": people, **where})
    return {"generationtime_ms": 0.4} | (
        {"results": results[: int(query["count"])]} if results else {}
    )


def _forecast(query):
    def degrees(celsius):
        return celsius * 1.8 + 32 if query.get("temperature_unit") == "fahrenheit" else celsius

    now = datetime.fromisoformat("2027-05-06T14:00")
    hours, days = range(int(query["forecast_hours"])), range(int(query["forecast_days"]))
    known = {
        "current": {
            "time": "2027-05-06T14:15",
            "temperature_2m": degrees(20.0),
            "apparent_temperature": degrees(18.2),
            "relative_humidity_2m": 61,
            "wind_speed_10m": 10.0 if query.get("wind_speed_unit") == "mph" else 16.1,
            "weather_code": 2,
            "is_day": 1,
        },
        "hourly": {
            "time": [f"{now + timedelta(hours=hour):%Y-%m-%dT%H:%M}" for hour in hours],
            "temperature_2m": [degrees(20 - hour / 4) for hour in hours],
            "precipitation_probability": [80 if hour > 18 else 5 for hour in hours],
        },
        "daily": {
            "time": [f"{now + timedelta(days=day):%Y-%m-%d}" for day in days],
            "weather_code": [(2, 63, 0, 45, 73, 97, 3)[day] for day in days],
            "temperature_2m_min": [degrees(10.0 + day) for day in days],
            "temperature_2m_max": [degrees(21.0 + day) for day in days],
            "precipitation_probability_max": [(5, 80, 0, 10, 60, 90, 20)[day] for day in days],
        },
    }
    return {"utc_offset_seconds": 19_800} | {
        part: {name: values[name] for name in ["time", *query[part].split(",")]}
        for part, values in known.items()
    }
