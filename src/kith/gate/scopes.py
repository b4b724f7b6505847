"""The scope of a standing yes: which one a card may offer, and which calls it then covers."""

from pathlib import Path

from kith.core.audience import Effect
from kith.core.consent import Grant
from kith.gate.intent import Intent
from kith.gate.places import Places

WORKSPACE_EFFECTS = frozenset({Effect.EDIT, Effect.CONTAINED})
LONGEST_STATED = 300  # a longer call is no scope that a person could keep in mind


def offers(intent: Intent, effect: Effect, places: Places) -> tuple[Grant | None, Grant | None]:
    """What may be granted for this task, and for always."""
    call = None
    if not intent.paths and len(intent.exact) <= LONGEST_STATED:
        where = " outside the sandbox" if intent.is_unconfined else ""
        words = f"{intent.label}{where}" + (
            f", exactly this: {intent.words}" if intent.words else ""
        )
        call = Grant(scope="call", subject=_call(intent, effect, places), words=words)

    if effect in WORKSPACE_EFFECTS:
        words = "Change files in the workspace, and run commands in the sandbox"
        return Grant(scope="workspace", words=words), call
    if effect is Effect.NOTE:
        return Grant(scope="tool", subject=intent.tool, words=intent.label), None
    if effect is Effect.FETCH:
        if not intent.address:
            return None, None
        site = intent.address.site
        return (Grant(scope="site", subject=site, words=f"Open any address on {site}"),) * 2
    if effect is Effect.READ and (folder := intent.folder):
        if places.user.is_relative_to(folder):  # that would be all of the person's files
            return None, None
        return (Grant(scope="folder", subject=str(folder), words=f"Read in {folder}"),) * 2
    return call, call


def covers(grant: Grant, intent: Intent, effect: Effect, places: Places) -> bool:
    match grant.scope:
        case "workspace":
            return effect in WORKSPACE_EFFECTS
        case "tool":
            return effect is Effect.NOTE and intent.tool == grant.subject
        case "site":
            site = intent.address and intent.address.site
            return effect is Effect.FETCH and site == grant.subject
        case "folder":
            inside = (path.is_relative_to(grant.subject) for path in intent.paths)
            return effect is Effect.READ and bool(intent.paths) and all(inside)
        case "call":
            return grant.subject == _call(intent, effect, places)


def names(grant: Grant, source: str) -> bool:
    """A card that names a site or a folder as its scope names it as a source too."""
    if grant.scope == "folder" and Path(source).is_relative_to(grant.subject):
        return True
    is_the_site = grant.scope == "site" and source.removeprefix("www.") == grant.subject
    return is_the_site or source in grant.sources


def _call(intent: Intent, effect: Effect, places: Places) -> str:
    """A yes to a command in the sandbox is none to that command without it, or elsewhere."""
    return f"{intent.tool} {effect} {intent.exact} {places.workspace}"
