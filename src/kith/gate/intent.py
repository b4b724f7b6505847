"""What the gate is given: a call, what the model has seen, and the person's choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kith.core.audience import Effect
from kith.core.entries import Entry
from kith.core.labels import CLEAN, Labels
from kith.gate.places import Places
from kith.net.address import Url
from kith.settings.general import Mode, Rule


@dataclass(frozen=True)
class Intent:
    """A call, as much as the gate needs of it."""

    tool: str
    effect: Effect = Effect.ACT
    paths: tuple[Path, ...] = ()  # with links resolved
    aliases: tuple[Path, ...] = ()  # as given: a link named .env is as good as the file
    folder: Path | None = None  # the one that it points into, if there is just one
    address: Url | None = None
    words: str = ""  # its other arguments but for switches, which a fetch may send
    exact: str = ""  # all of its arguments, in one spelling
    label: str = ""  # the tool in plain words
    source: str = ""  # the outside text that it brings
    runs_programs: bool = False

    @property
    def is_unconfined(self) -> bool:
        return self.runs_programs and self.effect is not Effect.CONTAINED


@dataclass(frozen=True)
class Exposure:
    """The outside text that the model has seen: in all, and since the person last spoke."""

    prompt: Labels = CLEAN
    this_turn: Labels = CLEAN
    entries: Sequence[Entry] = ()
    heard_no: bool = False  # to a change, since the person last spoke


@dataclass(frozen=True)
class Policy:
    places: Places
    mode: Mode = "ask"
    rules: Mapping[str, Rule] = field(default_factory=dict)
    local_only: bool = False
