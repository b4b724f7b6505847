"""The decision: a pure function from a call and its circumstances to go, ask or refuse."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from kith.core.audience import Audience, Effect
from kith.core.labels import CLEAN, WORKSPACE, Labels
from kith.gate.places import Places
from kith.settings.general import Mode, Rule

WORKSPACE_EFFECTS = frozenset({Effect.EDIT, Effect.CONTAINED})
_ALWAYS_FREE = frozenset({Effect.LOOK, Effect.FETCH, Effect.READ, Effect.NOTE})
_FREE: dict[Mode, frozenset[Effect]] = {
    "ask": _ALWAYS_FREE,
    "edits": _ALWAYS_FREE | WORKSPACE_EFFECTS,
    "auto": _ALWAYS_FREE | WORKSPACE_EFFECTS | {Effect.ACT},
}


@dataclass(frozen=True)
class Intent:
    """A call, as much as the gate needs of it."""

    tool: str
    effect: Effect = Effect.ACT
    paths: tuple[Path, ...] = ()  # with links resolved
    aliases: tuple[Path, ...] = ()  # as given: a link named .env is as good as the file


@dataclass(frozen=True)
class Exposure:
    """The outside text that the model has seen: in all, and since the person last spoke."""

    prompt: Labels = CLEAN
    this_turn: Labels = CLEAN


@dataclass(frozen=True)
class Policy:
    places: Places
    mode: Mode = "ask"
    rules: Mapping[str, Rule] = field(default_factory=dict)


@dataclass(frozen=True)
class Grant:
    """A standing yes. It covers only the sources that its card named."""

    effects: frozenset[Effect]
    sources: tuple[str, ...] = ()


@dataclass(frozen=True)
class Decision:
    verdict: Literal["go", "ask", "refuse"]
    effect: Effect
    reason: str = ""
    offer: Grant | None = None  # what "for this task" would grant, where that would help


def decide(
    intent: Intent, audience: Audience, seen: Exposure, policy: Policy, grants: Collection[Grant]
) -> Decision:
    """The first rule that applies decides."""
    places = policy.places
    effect, risk = _weighed(intent, places)

    if denied := [path for path in intent.paths + intent.aliases if places.is_denied(path)]:
        reason = f"{places.shown(denied[0])} may hold keys, logins or Kith's own data."
        return Decision("refuse", effect, f"{reason} Kith never opens such files.")
    if not audience.may_use(intent.tool, effect):
        return Decision("refuse", effect, f"This {audience.kind} may not use {intent.tool}.")
    if policy.rules.get(intent.tool) == "off":
        return Decision("refuse", effect, f"{intent.tool} is switched off under Settings, Tools.")

    granted = [grant for grant in grants if effect in grant.effects]
    new = _new_sources(effect, seen, granted)
    warning = f"Kith has read outside text from {', '.join(new)}." if new else ""

    def ask(*reasons: str, offer: Grant | None = None) -> Decision:
        return Decision("ask", effect, " ".join(filter(None, [*reasons, risk, warning])), offer)

    if effect is Effect.CRITICAL:
        return ask("This always needs your yes.")
    if audience.changes_ask and effect.changes:
        return ask("Another app is asking for this change.")
    if policy.rules.get(intent.tool) == "ask":
        return ask("You set this tool to ask every time.")

    offer = Grant(WORKSPACE_EFFECTS, seen.prompt.sources) if effect in WORKSPACE_EFFECTS else None
    if new:
        return ask(offer=offer)
    if granted or (effect in _FREE[policy.mode] and not risk):
        return Decision("go", effect)
    return ask("" if risk else "Kith asks before it changes anything.", offer=offer)


def _weighed(intent: Intent, places: Places) -> tuple[Effect, str]:
    """The call's real effect given where it points, and what makes that place a risk."""
    effect, paths = intent.effect, intent.paths
    outside = not all(map(places.in_workspace, paths))
    if effect.changes and any(map(places.is_own_code, paths)):
        return Effect.CRITICAL, "It changes Kith's own code."
    raised = Effect.REACH if effect.changes and effect is not Effect.CRITICAL else effect
    if outside:
        return raised, "This is outside your workspace."
    if effect.changes and any(map(places.runs_later, paths + intent.aliases)):
        return raised, "Programs take this file as instructions later on."
    return effect, ""


def _new_sources(effect: Effect, seen: Exposure, granted: Collection[Grant]) -> list[str]:
    """The outside text that could have put the model up to this, and that no yes covers."""
    if effect in (Effect.LOOK, Effect.READ):
        return []
    sources = (seen.this_turn if effect is Effect.NOTE else seen.prompt).sources
    covered = {source for grant in granted for source in grant.sources}
    if effect in WORKSPACE_EFFECTS or effect is Effect.NOTE:
        covered.add(WORKSPACE)
    return [source for source in sources if source not in covered]
