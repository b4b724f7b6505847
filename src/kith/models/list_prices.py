"""The services' public prices, in US dollars for a million tokens. Sources: docs/usage.md."""

from typing import NamedTuple

AS_OF = "2027-01"


class Surcharge(NamedTuple):
    """A request of more than `over` tokens has all of its tokens charged this many times over."""

    over: int
    input: float
    output: float


class Listed(NamedTuple):
    input: float
    output: float
    cached: float
    stored: float | None = None
    long: Surcharge | None = None


_GPT = Surcharge(272_000, 2, 1.5)
_GROK = Surcharge(200_000, 2, 2)

# By provider, then by model id without its date.
LIST_PRICES = {
    "anthropic": {
        "claude-fable-5-2": Listed(8, 40, 0.2, 10),
        "claude-fable-5-1": Listed(10, 50, 0.25, 12.5),
        "claude-fable-5": Listed(10, 50, 1, 12.5),
        "claude-opus-5-5": Listed(4, 20, 0.2, 5),
        "claude-opus-5": Listed(5, 25, 0.5, 6.25),
        "claude-opus-4-8": Listed(5, 25, 0.5, 6.25),
        "claude-opus-4-7": Listed(5, 25, 0.5, 6.25),
        "claude-opus-4-6": Listed(5, 25, 0.5, 6.25),
        "claude-opus-4-5": Listed(5, 25, 0.5, 6.25),
        "claude-sonnet-5-5": Listed(2, 10, 0.1, 2.5),
        "claude-sonnet-5": Listed(2, 10, 0.2, 2.5),
        "claude-sonnet-4-6": Listed(3, 15, 0.3, 3.75),
        "claude-sonnet-4-5": Listed(3, 15, 0.3, 3.75),
        "claude-haiku-5-5": Listed(0.1, 0.5, 0.01, 0.125, Surcharge(100_000, 5, 5)),
        "claude-haiku-4-5": Listed(1, 5, 0.1, 1.25),
    },
    "openai": {
        "gpt-6.3-astra": Listed(8, 40, 0.4, 10, _GPT),
        "gpt-6.2-astra": Listed(8, 40, 0.4, 10, _GPT),
        "gpt-6.2-sol": Listed(2, 10, 0.1, 2.5, _GPT),
        "gpt-6.1-sol": Listed(2, 10, 0.1, 2.5, _GPT),
        "gpt-6.1-terra": Listed(1, 5, 0.05, 1.25, _GPT),
        "gpt-6-astra": Listed(10, 50, 1, 12.5, _GPT),
        "gpt-6-sol": Listed(2, 10, 0.2, 2.5, _GPT),
        "gpt-6-luna": Listed(0.1, 0.5, 0.01, 0.125, _GPT),
        "gpt-5.5": Listed(5, 30, 0.5, None, _GPT),
        "gpt-5.4": Listed(2.5, 15, 0.25, None, _GPT),
        "gpt-5.4-mini": Listed(0.75, 4.5, 0.075),
        "gpt-5.4-nano": Listed(0.2, 1.25, 0.02),
        "gpt-5": Listed(1.25, 10, 0.125),
        "gpt-5-mini": Listed(0.25, 2, 0.025),
        "gpt-5-nano": Listed(0.05, 0.4, 0.005),
        "gpt-4.1": Listed(2, 8, 0.5),
        "gpt-4.1-mini": Listed(0.4, 1.6, 0.1),
        "gpt-4o": Listed(2.5, 10, 1.25),
        "gpt-4o-2024-05-13": Listed(5, 15, 5),
        "gpt-4o-mini": Listed(0.15, 0.6, 0.075),
    },
    "gemini": {
        "gemini-4-argon": Listed(4, 20, 0.2),
        "gemini-4-neon": Listed(3, 15, 0.15),
        "gemini-3.5-flash": Listed(1.5, 9, 0.15),
        "gemini-3.5-flash-lite": Listed(0.3, 2.5, 0.03),
        "gemini-3.1-pro-preview": Listed(2, 12, 0.2, None, Surcharge(200_000, 2, 1.5)),
        "gemini-3.1-flash-lite": Listed(0.25, 1.5, 0.025),
    },
    "deepseek": {  # at its dearest time of day
        "deepseek-v4-pro": Listed(1.32, 3.96, 0.044),
        "deepseek-flash": Listed(0.3, 1.2, 0.006),
    },
    "xai": {
        "grok-4.7": Listed(2, 6, 0.5, None, _GROK),
        "grok-4.6": Listed(2, 6, 0.5, None, _GROK),
        "grok-4.3": Listed(1.25, 2.5, 0.2, None, _GROK),
    },
    "mistral": {
        "mistral-large-2512": Listed(0.5, 1.5, 0.05),
        "mistral-medium-3-5": Listed(1.5, 7.5, 0.15),
        "mistral-small-2603": Listed(0.15, 0.6, 0.015),
    },
    "groq": {
        "openai/gpt-oss-120b": Listed(0.33, 0.71, 0.165),
        "openai/gpt-oss-20b": Listed(0.17, 0.36, 0.09),
    },
}
