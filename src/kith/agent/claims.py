"""Noticing that a reply says it did something which no step did."""

import re

from kith.agent.turn import Turn
from kith.core.entries import Notice, Step

_CLAIM = re.compile(r"\bI(?: have|['’]ve)? (?:just )?(?:saved|created|deleted|sent|moved)\b[^.\n]*")


def unbacked_claim(turn: Turn, text: str) -> str | None:
    """The words of `text` that claim an action, if the record holds none."""
    if not (claim := _CLAIM.search(text)):
        return None
    done = (step for step in turn.entries if isinstance(step, Step) and step.status == "done")
    return None if any(s.decision and s.decision.effect.changes for s in done) else claim[0]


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
