"""The weather, as a tool and as a direct request."""

import pytest

from kith.agent.toolbox import Toolbox
from kith.app.features import FEATURES
from tests.harness.model import call
from tests.harness.services import FORECASTS, PLACES, open_meteo

DIRECT = Toolbox(FEATURES).direct


@pytest.fixture
def weather(kith, model):
    def run(place):
        model.say(call("get_weather", place=place))
        return kith.ask("Will I need an umbrella?").steps[0]

    return run


def test_the_weather_is_told_with_no_model_at_all(home, web):
    open_meteo(web)
    with home.running() as kith:
        kith.set("timezone", "Asia/Kolkata")
        told = kith.ask("What's the weather in Pune?")

    assert told.text.splitlines()[:5] == [
        "In Pune, Maharashtra, India it's 20°C now: partly cloudy. It feels like 18°C. "
        "The wind is 16 km/h and the humidity 61%. "
        "Rain or snow is likely around 09:00 tomorrow, local time.",
        "",
        "- Today, Thursday 6 May: partly cloudy, 10 to 21°C, 5% chance of rain",
        "- Tomorrow, Friday 7 May: rain, 11 to 22°C, 80% chance of rain",
        "- Saturday 8 May: clear, 12 to 23°C, 0% chance of rain",
    ]
    assert told.text.endswith("https://open-meteo.com")
    [step] = told.steps
    assert step["labels"] == {"sources": ["Open-Meteo"], "private": False}
    hours, days = step["card"]["hours"], step["card"]["days"]
    assert (len(hours), hours[0]["time"]) == (24, "2027-05-06T14:00:00+05:30")
    assert " ".join(day["sky"] for day in days) == "partly_cloudy rain clear fog snow storm cloudy"


def test_with_no_place_it_is_the_home_place_or_how_to_set_one(kith, web):
    open_meteo(web)
    assert "enter your home place in Settings" in kith.ask("weather").text
    assert not web.looked_up
    kith.set("weather.place", "Lisbon")
    assert kith.ask("weather").text.startswith("In Lisbon, Portugal it's")


def test_units_follow_the_time_zone_unless_they_are_set(kith, web):
    open_meteo(web)
    for zone, units, expected in [
        ("America/Chicago", "auto", "68°F.* 10 mph"),
        ("US/Pacific", "auto", "68°F.* 10 mph"),
        ("America/Toronto", "auto", "20°C.* 16 km/h"),
        ("America/Chicago", "metric", "20°C.* 16 km/h"),
        ("Europe/Lisbon", "imperial", "68°F.* 10 mph"),
    ]:
        kith.set("timezone", zone)
        kith.set("weather.units", units)
        text = kith.ask("weather in Paris").text
        assert all(piece in text for piece in expected.split(".*"))


def test_places_are_found_as_people_write_them(web, model, weather):
    open_meteo(web)
    for typed, taken in {
        "Paris": "Paris, Île-de-France, France",
        "Paris, Texas": "Paris, Texas, United States",
        "Paris TX": "Paris, Texas, United States",
        "Portland, OR": "Portland, Oregon, United States",
        "portland maine": "Portland, Maine, United States",
        "Albany New York": "Albany, New York, United States",
        "Pune, IN": "Pune, Maharashtra, India",
        "São Paulo": "São Paulo, Brazil",
        "münchen": "München, Bavaria, Germany",
    }.items():
        assert weather(typed)["output"].startswith(f"In {taken} it's")
    assert "get_weather: " in model.requests[0]["messages"][-1]["content"]

    doubt = "I found no Paris in the region named, so this is another. In Paris, Île-de-France"
    assert weather("Paris, Narnia")["output"].startswith(doubt)
    assert "knows no place" in weather("Cair Paravel")["output"]
    assert "120 characters" in weather("x" * 121)["output"]


def test_gaps_in_a_forecast_are_left_out_and_not_made_up(web, weather):
    def gaps(forecast):
        forecast["hourly"]["precipitation_probability"] = [None] * 24
        forecast["hourly"]["temperature_2m"][-1] = None
        forecast["daily"]["precipitation_probability_max"] = [None] * 7
        forecast["daily"]["temperature_2m_max"][0] = None

    open_meteo(web, gaps)
    step = weather("Pune")
    assert (len(step["card"]["hours"]), len(step["card"]["days"])) == (23, 6)
    assert "\n\n- Tomorrow, Friday" in step["output"]
    assert "chance" not in step["output"]

    open_meteo(web, lambda forecast: forecast["current"].update(temperature_2m=None))
    assert "lacks the weather" in weather("Pune")["output"]


def test_a_failure_names_its_cause(web, weather):
    assert "cannot be reached" in weather("Pune")["output"]
    for url, status, body, cause in [
        (FORECASTS, 400, {"error": True, "reason": "No data is available"}, "No data is available"),
        (FORECASTS, 429, {"error": True, "reason": "Hourly limit"}, "too many requests"),
        (PLACES, 502, "<h1>Bad gateway</h1>", "(502)"),
    ]:
        open_meteo(web)
        web.serve(url, body, status)
        step = weather("Pune")
        assert step["status"] == "failed"
        assert cause in step["output"]


def test_a_question_shows_the_place_that_would_be_sent(kith, web, weather):
    kith.call("PUT", "/api/tools/get_weather", {"rule": "ask"})
    kith.set("weather.place", "Lisbon")
    card = {"kind": "outgoing", "to": "geocoding-api.open-meteo.com", "text": "Lisbon"}
    assert (weather("")["card"], web.looked_up) == (card, [])


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("weather", None),
        ("Weather today?", None),
        ("hey kith, how's the weather outside?", None),
        ("What’s the weather like right now", None),
        ("what's the forecast for today?", None),
        ("what is the weather in Pune?", "Pune"),
        ("weather in são paulo today please", "são paulo"),
        ("What's the weather like in Portland, OR right now?", "Portland, OR"),
        ("weather in Paris TX", "Paris TX"),
        ("weather in St. John's", "St. John's"),
        ("can you tell me the weather in Rio de Janeiro", "Rio de Janeiro"),
        ("weather forecast for New York", "New York"),
    ],
)
def test_everyday_wordings_need_no_model(text, place):
    assert DIRECT.match(text) == ("get_weather", {"place": place} if place else {})


@pytest.mark.parametrize(
    "text",
    [
        "what's the weather like in Paris in May?",
        "weather in Game of Thrones season 3 and why",
        "what's the weather in Paris and remind me to pack",
        "weather in Paris, remind me later",
        "Weather in Paris. Keep answers short",
        "weather in Paris? Sunny hopefully",
        "what's the weather tomorrow",
        "weather in Pune tomorrow",
        "WEATHER IN PUNE ON SATURDAY",
        "weather for Saturday",
        "weather for hiking",
        "weather in London or Paris",
        "weather in Paris, Rome, Berlin, Madrid",
        "weather in 2030",
        "weather in an hour",
        "weather in fahrenheit",
        "how's the weather there?",
        "lovely weather",
        "forecast",
    ],
)
def test_anything_doubtful_is_left_to_the_model(text):
    assert DIRECT.match(text) is None
