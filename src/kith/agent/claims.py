"""Noticing that a reply says it did something which no step did. In doubt, it is believed."""

import re
from collections.abc import Sequence

from kith.agent.deeds import DEEDS, FILE, FILE_NAME, ORDER, READ, Deed
from kith.agent.orders import reported_done
from kith.agent.turn import Turn
from kith.agent.wording import Claim, claims_in
from kith.core.audience import Effect
from kith.core.cards import Command
from kith.core.entries import Entry, Message, Notice, Step, Summary, task_in

LONGEST_REQUEST = 2000

_GO_AHEAD = (
    r"^(?!.*\b(?:thanks?|what|where|which|when|why|how)\b)"
    r"(?:yes|yeah|yep|ok|okay|sure|please|.*\b(?:go ahead|do it|again|too))\b"
)
_LOOKING_BACK = r"\b(?:(?:did|have) you|you(?:'ve| have)? (?:did|done)|so far|recap)\b"
_BEFORE = r"(?i)\b(?:already|earlier|before|previously|yesterday|last time)\b"
_OF_CODE = "(?:add|chang|updat|fix|remov|replac|modifi|mov|renam)ed"  # said of code in the reply
_PLAY = r"\b(?:role-?play\w*|pretend|in character|act as|imagine|let's play)\b"
_COMPOSING = (
    r"\b(?:write|(?<!the )draft|compose|rewrite|reword|rephrase|translate|proofread|story|poem"
    r"|lyrics|joke|examples?|sample|sentences?|tense|grammar|shorter|longer|formal|continue the"
    r"|commit message|changelog|release notes|cv|resume|caption"
    r"|^(?:an? )?(?:text|message|e-?mail) for"
    r"|(?:should|do|can) i (?:say|tell|answer|reply)|help me (?:reply|answer))\b"
)


def unbacked_claim(entries: Sequence[Entry], text: str) -> str | None:
    """The first sentence of `text` that claims too much. `entries` end with the reply's turn."""
    messages = [entry for entry in entries if type(entry) is Message]
    request = messages[-1].text[:LONGEST_REQUEST].lower().replace("’", "'")
    for claim in claims_in(text, request):
        if "```" in text and re.match(_OF_CODE, claim.words) and not re.search(FILE, request):
            continue
        if _is_meant(claim, request, messages) and not _is_backed(claim, request, entries):
            return claim.sentence

    own = [entry for entry in task_in(entries) if type(entry) is Step]
    if not all(s.status == "done" and s.decision and not s.decision.effect.changes for s in own):
        return None  # the reply is about that step, and only a named deed can be held against it
    report = reported_done(request, text)
    is_in_words = report and (_is_play(messages) or re.search(f"{_COMPOSING}|```", request))
    return None if is_in_words else report


def challenge(turn: Turn) -> Notice | None:
    """The model is asked once a turn."""
    if any(isinstance(entry, Notice) and entry.topic == "unbacked" for entry in turn.own):
        return None
    return Notice(
        **turn.place(),
        topic="unbacked",
        text="No step did this, so the model was asked to do it or correct itself.",
        told="You said that you did something, but no tool did it. Do it now, or correct yourself.",
    )


def _asks_for(deed: Deed, request: str) -> bool:
    return bool(re.search(rf"{ORDER}(?:{deed.asked})\b", request))


def _is_play(messages: Sequence[Message]) -> bool:
    return any(re.search(_PLAY, said.text[:LONGEST_REQUEST].lower()) for said in messages[-20:])


def _is_meant(claim: Claim, request: str, messages: Sequence[Message]) -> bool:
    """In a story or a draft, "I" is someone else, unless the deed was asked for as well."""
    if _is_play(messages):
        return bool(re.search(FILE_NAME, request)) and _asks_for(claim.deed, request)
    if re.search(_COMPOSING, request):
        if any(name in request for name in re.findall(FILE_NAME, claim.words)):
            return _asks_for(claim.deed, request)
        to_do = re.sub(_COMPOSING, "", request)
        return claim.says_i and claim.at_an_end and _asks_for(claim.deed, to_do)
    if claim.says_i and not claim.deed.only_if_asked:
        return True
    return _asks_for(claim.deed, request) or bool(re.search(_GO_AHEAD, request))


def _is_backed(claim: Claim, request: str, entries: Sequence[Entry]) -> bool:
    is_fresh = re.search(_GO_AHEAD, request) or any(_asks_for(deed, request) for deed in DEEDS)
    is_fresh = is_fresh and claim.deed.asked != READ  # what was read once stays read
    if is_fresh and not (re.search(_LOOKING_BACK, request) or re.search(_BEFORE, claim.sentence)):
        entries = task_in(entries)
    elif any(type(entry) is Summary or entry.id < 0 for entry in entries):
        return True  # the step may be among those summed up, or in a history that a client holds
    return any(type(step) is Step and _backs(step, claim) for step in reversed(entries))


def _backs(step: Step, claim: Claim) -> bool:
    if step.status != "done" or step.undone or not step.decision:
        return False
    if claim.deed.changes and not step.decision.effect.changes:
        return False
    is_its_tool = bool(re.search(claim.deed.tools, step.tool))
    if isinstance(step.card, Command):
        return is_its_tool or (claim.deed.by_a_program and not step.card.exit_code)
    if not step.paths:  # nothing says what a device or a connector can do
        return is_its_tool or step.decision.effect is Effect.ACT
    named = re.findall(FILE_NAME, claim.words)
    touched = f"{step.paths} {step.card!r}".lower() if named and is_its_tool else ""
    return is_its_tool and (not named or any(name in touched for name in named))
