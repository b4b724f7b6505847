"""Saying why a model's server failed, and whether it asks to be tried again."""

import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx2
from pydantic import JsonValue
from pydantic_core import from_json, to_json

from kith.core.entries import now
from kith.models.errors import (
    Busy,
    CutOff,
    ModelFailed,
    NoCredit,
    NotOffered,
    NoTools,
    Overflow,
    RateLimited,
    StaleReasoning,
    Unreachable,
    WrongKey,
)

_OVERFLOW = re.compile(
    r"context[ _](length|size|window|limit)|prompt is too long"
    r"|maximum (prompt length|number of tokens)|too many tokens|reduce the length",
    re.IGNORECASE,
)
_STATED_WINDOW = re.compile(
    r"(?:maximum (?:context|prompt) length is |available context size \(|tokens allowed \()(\d+)"
    r"|(\d+) maximum"
)
_MANY_PICTURES = re.compile(r"(?i)too many images|number of images|at most [1-9]\d* image")
_NO_TOOLS = re.compile(
    r"not support (tool|function)|support tool use|enable-auto-tool-choice|requires --jinja"
    r"|(tool|function) calling`? is not (supported|enabled)",
    re.IGNORECASE,
)
_NO_PICTURES = re.compile(
    r"not support (image|vision|multi-?modal)|support image input|not a multi-?modal model"
    r"|(image|vision)(s| inputs?)? (is|are) not (supported|enabled)|required for image input"
    r"|image_url is only supported|unknown variant `image_url`|content must be a string"
    r"|at most 0 image",
    re.IGNORECASE,
)
# OpenAI reports an empty account as a 429, and Anthropic as a 400. Gemini's 429 only sounds so.
_NO_CREDIT = re.compile(
    "insufficient_quota|billing_error|credit balance is too low|used all available credits"
    "|reached your specified API usage limits"
)
_WRONG_KEY = re.compile("API key not valid|valid API key|Incorrect API key")  # these are 400s
_STALE = re.compile(r"signature|`thinking`|encrypted[_ ]content", re.IGNORECASE)
_IN_STREAM = {"overloaded_error": 529, "api_error": 500, "server_error": 500, "rate_limit": 429}
_FIXES = {
    403: "Check that the key may use this model.",
    404: "Check the address, which usually ends in /v1, and the model's id.",
}


class NoPictures(ModelFailed):
    """The server refused the request because it held a picture."""


class TooManyPictures(ModelFailed):
    """It would take fewer."""


def connection_failure(title: str, error: httpx2.HTTPError) -> ModelFailed:
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout):
        cause = str(error) or "it did not answer"
        return Unreachable(
            f"{title} cannot be reached ({cause}). "
            "Start its server or check the address, or pick another model."
        )
    return cut_off(title)


def stated_window(overflow: Overflow) -> int | None:
    """Most servers name their real window when they refuse."""
    stated = _STATED_WINDOW.search(str(overflow))
    return int(stated[1] or stated[2]) if stated else None


def cut_off(title: str) -> CutOff:
    return CutOff(f"{title} was cut off before it finished. Try again.")


def refusal(title: str, status: int, body: str, headers: Mapping[str, str]) -> ModelFailed:
    try:
        said = _message_in(from_json(body))
    except ValueError:
        said = "" if body.lstrip().startswith("<") else body
    return _failure(f"{title} answered {status}", status, said, body, headers)


def failure_in_stream(title: str, error: JsonValue) -> ModelFailed:
    """The status was 200, so the one that it would have had is read from the error."""
    body = to_json(error).decode()
    code = error.get("code") if isinstance(error, dict) else None
    named = next((status for name, status in _IN_STREAM.items() if name in body), 400)
    status = code if isinstance(code, int) else named
    return _failure(f"{title} failed", status, _message_in(error), body, {})


def _failure(
    what: str, status: int, said: str, body: str, headers: Mapping[str, str]
) -> ModelFailed:
    said = " ".join(said.split())[:500].rstrip(".")
    text = what + (f": {said}." if said else ".")

    if status == 401 or (status == 400 and _WRONG_KEY.search(said)):
        return WrongKey(f"{text} Add the model again with the right key.")
    if status == 402 or _NO_CREDIT.search(body):
        return NoCredit(f"{text} The account has no credit left. Add some, or pick another model.")
    if _MANY_PICTURES.search(said):
        return TooManyPictures(f"{text} Attach fewer pictures at a time.")
    is_too_large = status == 413 or (status == 429 and "Request too large" in said)  # for a minute
    if is_too_large or (status in (400, 422) and _OVERFLOW.search(said)):
        return Overflow(f"{text} Send a shorter message, or start a new conversation.")
    if _NO_PICTURES.search(said):
        return NoPictures(f"{text} Pick a model that can see pictures.")
    if _NO_TOOLS.search(said):
        return NoTools(f"{text} Pick another model.")
    if status == 400 and _STALE.search(said):
        return StaleReasoning(f"{text} Send your message again, or pick another model.")

    retry = headers.get("x-should-retry")
    is_passing = status in (408, 409, 429) or (status >= 500 and status != 501)
    if status == 429:
        busy: Busy = RateLimited(
            f"{text} Wait a little and try again, or raise the account's limit."
        )
    elif is_passing or retry == "true":
        busy = Busy(f"{text} Try again, or pick another model.")
    else:
        kind = NotOffered if status in (403, 404, 405, 501) else ModelFailed
        return kind(f"{text} {_FIXES.get(status, 'Try again, or pick another model.')}")
    busy.wait = float("inf") if retry == "false" else _asked_wait(headers, body)
    return busy


def _asked_wait(headers: Mapping[str, str], body: str) -> float | None:
    """In seconds. Gemini puts it in the body, and OpenAI at times only in its words."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - now()).total_seconds()
    delay = re.search(r'(?:"retryDelay":\s*"|try again in )(\d+(?:\.\d+)?)(m?s)', body)
    return float(delay[1]) / (1000 if delay[2] == "ms" else 1) if delay else None


def _message_in(error: JsonValue) -> str:
    """However the server nests it."""
    if isinstance(error, list) and error:
        return _message_in(error[0])
    if isinstance(error, dict):
        about = error.get("metadata")  # OpenRouter's own message only says that there was one
        if isinstance(about, dict) and isinstance(raw := about.get("raw"), str) and raw:
            with suppress(ValueError):
                return _message_in(from_json(raw))
            return raw
        for key in ("error", "message", "detail", "msg"):
            if error.get(key):
                return _message_in(error[key])
    return str(error or "")
