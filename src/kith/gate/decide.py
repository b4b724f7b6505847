"""The decision: a pure function from a call and its circumstances to go, ask or refuse."""

from collections.abc import Collection

from kith.core.audience import Audience, Effect
from kith.core.consent import Decision, Grant
from kith.gate import leaks, scopes
from kith.gate.intent import Exposure, Intent, Policy
from kith.gate.places import Places
from kith.gate.scopes import WORKSPACE_EFFECTS
from kith.settings.general import Mode

_ALWAYS_FREE = frozenset({Effect.LOOK, Effect.FETCH, Effect.READ, Effect.NOTE})
_FREE: dict[Mode, frozenset[Effect]] = {
    "ask": _ALWAYS_FREE,
    "edits": _ALWAYS_FREE | WORKSPACE_EFFECTS,
    "auto": _ALWAYS_FREE | WORKSPACE_EFFECTS | {Effect.ACT},
}
_UNCONFINED = (
    "It runs outside any sandbox, where it can reach the network and all your files, "
    "and the deny list cannot hold."
)


def decide(
    intent: Intent, audience: Audience, seen: Exposure, policy: Policy, grants: Collection[Grant]
) -> Decision:
    """The first rule that applies decides."""
    places = policy.places
    effect, risk = _weighed(intent, places)
    if refusal := _refusal(intent, effect, audience, policy):
        return Decision(verdict="refuse", effect=effect, reason=refusal)

    granted = [grant for grant in grants if scopes.covers(grant, intent, effect, places)]
    leak = _leak(intent, seen) if effect is Effect.FETCH else ""
    new = _new_sources(effect, seen, granted, places) if effect.changes or risk or leak else []
    warning = f"Kith has read outside text from {', '.join(new)}." if new else ""

    def ask(reason: str = "", *, may_stand: bool = False) -> Decision:
        task, always = (
            scopes.offers(intent, effect, places, seen.prompt.sources)
            if may_stand
            else (None, None)
        )
        return Decision(
            verdict="ask_pin" if effect is Effect.CRITICAL else "ask",
            effect=effect,
            reason=" ".join(filter(None, [reason, risk, leak, warning])),
            task=task,
            always=always,
        )

    if effect is Effect.CRITICAL:
        return ask("This always needs your yes.")
    if audience.changes_ask and effect.changes:
        return ask("Another app is asking for this change.")
    if policy.rules.get(intent.tool) == "ask":
        return ask("You set this tool to ask every time.")
    if seen.heard_no and effect.changes:
        return ask("You said no to a change, and this could be another way to it.")
    if new:
        return ask(may_stand=True)
    if granted:
        return Decision(verdict="go", effect=effect, reason=f"You allowed: {granted[0].words}.")
    if effect in _FREE[policy.mode] and not risk:
        reason = "It needs no yes." if effect in _ALWAYS_FREE else "Your approval mode allows it."
        return Decision(verdict="go", effect=effect, reason=reason)
    return ask("" if risk else "Kith asks before it changes anything.", may_stand=True)


def _weighed(intent: Intent, places: Places) -> tuple[Effect, str]:
    """The call's real effect given where it points, and what makes that place a risk."""
    effect, paths = intent.effect, intent.paths
    if intent.is_unconfined:
        return effect, _UNCONFINED
    if effect.changes and any(map(places.is_own_code, paths)):
        return Effect.CRITICAL, "It changes Kith's own code."
    raised = Effect.REACH if effect.changes and effect is not Effect.CRITICAL else effect
    if not all(map(places.in_workspace, paths)):
        return raised, "This is outside your workspace."
    if effect.changes and any(map(places.runs_later, paths + intent.aliases)):
        return raised, "Programs take this file as instructions later on."
    return effect, ""


def _refusal(intent: Intent, effect: Effect, audience: Audience, policy: Policy) -> str:
    places = policy.places
    if denied := [path for path in intent.paths + intent.aliases if places.is_denied(path)]:
        reason = f"{places.shown(denied[0])} may hold keys, logins or Kith's own data."
        return f"{reason} Kith never opens such files."

    could_leave = effect is Effect.FETCH or intent.is_unconfined
    if could_leave and audience.private:
        return "This could reach the web, and a private conversation never does."
    if not audience.may_use(intent.tool, effect):
        return f"This {audience.kind} may not use {intent.tool}."
    if could_leave and policy.local_only:
        return 'This could reach another computer, and "Nothing leaves this computer" is on.'
    if policy.rules.get(intent.tool) == "off":
        return f"{intent.tool} is switched off in Settings."
    return ""


def _leak(intent: Intent, seen: Exposure) -> str:
    """How a fetch could carry something away, if outside text may have asked for it."""
    labels, entries = seen.prompt, seen.entries
    if not labels.sources:
        return ""
    if intent.address and not leaks.is_vouched_for(intent.address, entries, labels.private):
        return "This address is not from you or from a search, so it could carry something away."
    if labels.private and (words := leaks.telling_words(intent.words, entries)):
        return (
            f"It would send “{', '.join(words[:5]):.200}”, which may come from your private text."
        )
    return ""


def _new_sources(
    effect: Effect, seen: Exposure, granted: Collection[Grant], places: Places
) -> list[str]:
    """The outside text that could have put the model up to this, and that no yes covers."""
    sources = (seen.this_turn if effect is Effect.NOTE else seen.prompt).sources
    if effect in WORKSPACE_EFFECTS or effect is Effect.NOTE:
        sources = tuple(source for source in sources if source != places.source)
    return [s for s in sources if not any(scopes.names(grant, s) for grant in granted)]
