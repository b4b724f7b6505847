"""What a tool can do to the world, and the ceiling of each kind of listener."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

PRIVATE = "private"  # in the search, the audience of what was said in a private conversation


class Effect(StrEnum):
    LOOK = "look"  # Kith's own data, the time
    FETCH = "fetch"  # the public web
    READ = "read"  # the person's files or mail
    NOTE = "note"  # an undoable change inside Kith
    EDIT = "edit"  # a file change in the workspace
    CONTAINED = "contained"  # a program in the sandbox
    ACT = "act"  # a device or a connector
    REACH = "reach"  # the host, another person, or anything that runs later
    CRITICAL = "critical"  # irreversible, or loosens safety

    @property
    def changes(self) -> bool:
        return self not in (Effect.LOOK, Effect.FETCH, Effect.READ)


@dataclass(frozen=True, slots=True)
class Audience:
    """Who a turn speaks to. Every turn has one, and it can only be narrowed."""

    kind: str
    effects: frozenset[Effect] = frozenset(Effect)
    tools: frozenset[str] | None = None  # None stands for every tool
    knows: tuple[str, ...] = ()  # the kinds of audience whose rows a search may return
    changes_ask: bool = False
    private: bool = False

    def may_use(self, tool: str, effect: Effect) -> bool:
        return effect in self.effects and (self.tools is None or tool in self.tools)

    def narrowed(self, tools: Iterable[str]) -> "Audience":
        named = frozenset(tools)
        return replace(self, tools=named if self.tools is None else self.tools & named)

    def in_private(self) -> "Audience":
        """In a private conversation: no web, and it may recall what was said in others."""
        knows = (*self.knows, PRIVATE) if self.knows else ()
        return replace(self, effects=self.effects - {Effect.FETCH}, knows=knows, private=True)


_SMALL_TALK = frozenset({"get_time", "get_weather"})

OWNER = Audience("owner", knows=("owner", "app"))
MEMBER = Audience("member", frozenset({Effect.LOOK, Effect.FETCH, Effect.NOTE}), knows=("member",))
FAMILY_VOICE = Audience("family voice", tools=_SMALL_TALK | {"show"})
GUEST = Audience("guest", frozenset(), frozenset())
ROOM = Audience("room", tools=_SMALL_TALK | {"web_search"})
_APP = Audience("app", changes_ask=True)
_JOB = Audience("job", frozenset(Effect) - {Effect.CRITICAL})
_BY_KIND = {each.kind: each for each in (OWNER, MEMBER, FAMILY_VOICE, GUEST, ROOM, _APP, _JOB)}


def app(ticked: Iterable[str]) -> Audience:
    """Another program, with the tools that were ticked on its key."""
    return _APP.narrowed(ticked)


def job(named: Iterable[str]) -> Audience:
    """Work that runs unattended, with the tools that were named when it was made."""
    return _JOB.narrowed(named)


def restored(kind: str, tools: Iterable[str] | None) -> Audience:
    """Only the kind and the narrowing are stored, so old conversations follow today's table."""
    return _BY_KIND[kind] if tools is None else _BY_KIND[kind].narrowed(tools)
