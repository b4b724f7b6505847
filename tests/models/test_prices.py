"""Which price a model has, and what a call then costs."""

import pytest

from kith.core.entries import Usage
from kith.models.list_prices import LIST_PRICES
from kith.models.prices import list_price
from kith.models.providers import PROVIDERS
from kith.models.settings import ModelEntry

URLS = {provider.name: provider.url for provider in PROVIDERS if provider.is_cloud}


def listed(provider, model):
    return list_price(ModelEntry(url=URLS.get(provider, provider), model=model))


def test_every_list_price_is_found_at_its_providers_address():
    for provider, prices in LIST_PRICES.items():
        for model, price in prices.items():
            assert listed(provider, model).output == price.output


@pytest.mark.parametrize(
    ("provider", "model", "rate"),
    [
        ("anthropic", "claude-haiku-4-5-20251001", 1),
        ("openai", "gpt-4o-mini-2024-07-18", 0.15),
        ("openai", "gpt-4o-2024-08-06", 2.5),
        ("openai", "gpt-4o-2024-05-13", 5),
        ("gemini", "models/gemini-3.5-flash", 1.5),
    ],
)
def test_a_dated_id_has_its_models_price_unless_it_has_its_own(provider, model, rate):
    assert listed(provider, model).input == rate


@pytest.mark.parametrize(
    ("provider", "model"),
    [
        ("openai", "gpt-5-pro"),
        ("openai", "gpt-5.9"),
        ("openai", "ft:gpt-4o-mini-2024-07-18"),
        ("anthropic", "claude-opus-5-9"),
        ("anthropic", "gpt-5"),
        ("https://reseller.example/v1", "gpt-5"),
    ],
)
def test_a_like_name_or_another_seller_has_no_price(provider, model):
    assert listed(provider, model) is None


def test_cached_and_stored_input_have_their_own_rates():
    used = Usage(input=1_000_000, cached=600_000, stored=200_000, output=100_000)
    assert listed("anthropic", "claude-sonnet-4-6").of(used) == pytest.approx(
        0.2 * 3 + 0.6 * 0.3 + 0.2 * 3.75 + 0.1 * 15
    )


def test_a_very_long_request_is_charged_more_for_all_of_it():
    price = listed("openai", "gpt-5.5")
    assert price.of(Usage(input=200_000, output=1000)) == pytest.approx(1 + 0.03)
    assert price.of(Usage(input=300_000, output=1000)) == pytest.approx(3 + 0.045)
