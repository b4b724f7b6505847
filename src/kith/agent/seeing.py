"""Which of a conversation's pictures a model is shown, and what it is told of the others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kith.agent.history import has_picture, without_picture
from kith.agent.turn import Turn
from kith.core.entries import Entry, Reply
from kith.core.prompt import Prompt
from kith.models.errors import ModelFailed
from kith.models.model import Model
from kith.store import pictures

MOST_SHOWN = 8  # each is uploaded again with every request


class CannotSee(ModelFailed):
    code = "cannot_see"
    status = 400


def visible_to(model: Model, turn: Turn, entries: Sequence[Entry], most: int) -> Sequence[Entry]:
    """A model that cannot see is not asked about this turn's picture: it would make it up."""
    steps = [entry for entry in entries if has_picture(entry)]
    if not steps:
        return entries
    task = {entry.turn for entry in turn.task}
    own = sum(step.turn in task for step in steps)
    is_blind = model.can.pictures is False
    if own and is_blind:
        raise CannotSee(
            f"The model {model.name} cannot see pictures. Pick one that can in Settings, Models, "
            "or run: kith model use NAME --job pictures"
        )
    shown = [] if is_blind else steps[max(len(steps) - max(own, most), 0) :]
    if shown and model.place:  # whoever picked a model for pictures did not pick this one
        seen = {e.turn for e in _lookers(entries, shown) if e.place == model.place}
        shown = [step for step in shown if step.turn in seen | task]
    hidden = {step.id for step in steps} - {step.id for step in shown}
    return [without_picture(e) if e.id in hidden else e for e in entries] if hidden else entries


def _lookers(entries: Sequence[Entry], pictures: Sequence[Entry]) -> Iterator[Reply]:
    """The replies that were written with one of these pictures in view, in its own turn."""
    last = {step.turn: step.id for step in pictures}
    return (e for e in entries if type(e) is Reply and e.id > last.get(e.turn, e.id))


async def with_jpegs(turn: Turn, prompt: Prompt) -> Prompt:
    steps = [picture.step for speech in prompt.history for picture in speech.pictures]
    return replace(prompt, jpegs=await pictures.kept(turn.space.db, steps)) if steps else prompt
