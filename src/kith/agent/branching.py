"""A new version of a turn: with other words, another model, or from one of its steps on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kith.agent.turn import Turn
from kith.core.entries import Entry, Message, Notice, Reply, Step, is_open
from kith.core.errors import NotFound


@dataclass(frozen=True)
class Branch:
    original: Sequence[Entry]  # the whole turn that is set aside
    before: int = 0  # the entries before this one are taken over, and do not run again
    results: Mapping[int, str] = field(default_factory=dict)  # other outputs for those steps
    model: str | None = None

    @property
    def message(self) -> Message:
        assert isinstance(self.original[0], Message)
        return self.original[0]

    def check(self) -> None:
        steps = {e.id for e in self.original if isinstance(e, Step) and e.id < self.before}
        if unknown := self.results.keys() - steps:
            raise NotFound(f"Step {min(unknown)} is not before that point. Pick one that is.")

    def copies(self, turn: Turn) -> list[Entry]:
        """A yes belongs to the message that it was given for, so only a no is taken over."""
        new_ids: dict[int | None, int] = {}
        copies: list[Entry] = []
        for entry in self.original[1:]:
            if entry.id >= self.before or not _is_told(entry):
                continue
            copy = entry.model_copy(update={**turn.place(), "copy_of": entry.copy_of or entry.id})
            new_ids[entry.id] = copy.id
            if isinstance(copy, Step):
                copy.reply, copy.earlier_approvals = new_ids.get(copy.reply), ()
                copy.approval = copy.approval if copy.status == "denied" else None
                if entry.id in self.results:
                    copy.status, copy.output = "done", self.results[entry.id]
                    copy.card, copy.approval = None, None
            copies.append(copy)
        return copies


def after_last_change(original: Sequence[Entry]) -> int:
    """Where to answer again from, so that nothing that was changed is changed twice."""
    changes = [
        step.id
        for step in original
        if isinstance(step, Step) and step.decision and step.decision.effect.changes
        if step.status in ("done", "failed") and not step.undone
    ]
    if not changes:
        return 0
    later = (e.id for e in original if e.id > changes[-1] and not isinstance(e, Step))
    return next(later, original[-1].id + 1)


def _is_told(entry: Entry) -> bool:
    if isinstance(entry, Notice):
        return entry.topic == "unbacked"
    return isinstance(entry, Reply | Step) and not is_open(entry)
