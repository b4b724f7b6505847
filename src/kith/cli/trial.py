"""`kith model test`: how well a model does everyday requests."""

import time
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kith.cli.output import Json, StatusLine, has_terminal, result, tell
from kith.cli.reach import connect, segment
from kith.core.errors import KithError

if TYPE_CHECKING:
    from kith.cli.client import Client

LOOK_AGAIN = 0.2  # seconds
MOST_UNASKED = 0.25  # dollars, with no terminal to ask on and no --yes


def try_model(
    name: str,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before a paid run.")] = False,
    as_json: Json = False,
) -> None:
    """Score a model on everyday requests. No tool is run, and nothing of yours is sent."""
    with connect() as client:
        path = f"/api/trials/tests/{segment(name)}"
        estimate = client.call("GET", f"{path}/estimate")
        if (estimate["cost"] or 0) > MOST_UNASKED and not (yes or has_terminal()):
            raise KithError(
                f"{_warning(estimate)} Nothing was sent, since there is no terminal to ask on. "
                f"To agree to the cost, run: kith model test {name} --yes"
            )
        if estimate["cost"] != 0:
            tell(_warning(estimate))
            if has_terminal() and not yes:
                typer.confirm("Go on?", default=True, abort=True, err=True)
        score = _follow(client, client.call("POST", path))

    if score["state"] == "done" or score["asked"]:  # a part of a run was paid for too
        result(as_json, score, _in_words(score))
    if score["state"] != "done":
        raise KithError(score["error"] or "The test was stopped. Run it again for a whole score.")


def _warning(estimate: dict[str, Any]) -> str:
    from kith.core.tally import dollars

    size = f"This sends {estimate['requests']} requests, about {estimate['tokens']:,} tokens"
    if estimate["cost"] is None:
        return f"{size}. Kith does not know this model's price."
    return f"{size}, for about {dollars(estimate['cost'])}. A model that thinks first costs more."


def _follow(client: "Client", score: dict[str, Any]) -> dict[str, Any]:
    line, name = StatusLine(), score["model"]
    try:
        while score["state"] == "running":
            line.show(f"Asked {score['asked']} of {score['total']} (Ctrl+C stops)", None, None)
            time.sleep(LOOK_AGAIN)
            score = _score_of(client, name)
    except KeyboardInterrupt:
        client.call("POST", "/api/trials/stop")
        score = _score_of(client, name)
    finally:
        line.clear()
    return score


def _score_of(client: "Client", name: str) -> Any:
    return next(s for s in client.call("GET", "/api/trials")["scores"] if s["model"] == name)


def _in_words(score: dict[str, Any]) -> str:
    from kith.core.tally import Tally

    name, seconds = score["model"], score["first_word_seconds"]
    lines = [f"{name}: {score['right']} of {score['asked']} tool calls right"]
    if score["tools"] is False:
        lines = [f"{name} cannot use tools, so it was sent one request. It can still chat."]
    if seconds is not None:
        lines.append(f"First word: {seconds:.2f} s" + (" (median)" if score["asked"] > 1 else ""))
    lines.append(f"Used: {Tally.model_validate(score['used']).in_words}")
    if misses := [f"  {r['request']}\n    {r['miss']}" for r in score["requests"] if r["miss"]]:
        lines += ["", "Missed:", *misses]
    return "\n".join(lines)
