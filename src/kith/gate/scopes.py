"""The scope of a standing yes: which one a card may offer, and which calls it then covers."""

from pathlib import Path

from kith.core.audience import Effect
from kith.core.consent import Grant
from kith.core.labels import SEARCH
from kith.gate.intent import Intent
from kith.gate.places import Places

WORKSPACE_EFFECTS = frozenset({Effect.EDIT, Effect.CONTAINED})
LONGEST_STATED = 300  # a longer call is no scope that a person could keep in mind

Offers = tuple[Grant | None, Grant | None]  # for this task, and for always


def offers(intent: Intent, effect: Effect, places: Places, sources: tuple[str, ...]) -> Offers:
    """Each names the sources so far, and the call's own, or it would not cover a second call."""
    is_own = intent.source and effect not in WORKSPACE_EFFECTS
    named = sorted({*sources, intent.source} if is_own else sources)
    task, always = _scopes(intent, effect, places)
    return (
        task and task.model_copy(update={"sources": tuple(named)}),
        always and always.model_copy(update={"sources": tuple(s for s in named if s != SEARCH)}),
    )


def _scopes(intent: Intent, effect: Effect, places: Places) -> Offers:
    call = None
    if not intent.paths and len(intent.exact) <= LONGEST_STATED:
        where = " outside the sandbox" if intent.is_unconfined else ""
        words = f"{intent.label}{where}" + (
            f", exactly this: {intent.words}" if intent.words else ""
        )
        call = Grant(scope="call", subject=_call(intent, effect, places), words=words)

    if effect in WORKSPACE_EFFECTS:
        words = "Change files in the workspace, and run commands in the sandbox"
        return Grant(scope="workspace", subject=str(places.workspace), words=words), call
    if effect is Effect.NOTE or (effect is Effect.FETCH and not intent.address):
        return Grant(
            scope="tool", subject=f"{intent.tool} {effect}", words=f"{intent.label}, with any words"
        ), None
    if intent.address and effect is Effect.FETCH:
        site = intent.address.site
        return (Grant(scope="site", subject=site, words=f"Open any address on {site}"),) * 2
    if effect is Effect.READ:
        if not (folder := intent.folder) or places.user.is_relative_to(
            folder
        ):  # that would be all of the person's files
            return None, None
        return (Grant(scope="folder", subject=str(folder), words=f"Read in {folder}"),) * 2
    return call, call


def covers(grant: Grant, intent: Intent, effect: Effect, places: Places) -> bool:
    match grant.scope:
        case "workspace":
            return effect in WORKSPACE_EFFECTS and grant.subject == str(places.workspace)
        case "tool":
            return grant.subject == f"{intent.tool} {effect}"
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
