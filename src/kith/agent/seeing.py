"""Which of a conversation's pictures a model is shown, and what it is told of the others."""

from collections.abc import Sequence
from dataclasses import replace

from kith.agent.history import has_picture, without_picture
from kith.agent.turn import Turn
from kith.core.entries import Entry
from kith.core.prompt import Prompt
from kith.models.errors import ModelFailed
from kith.models.model import Model
from kith.store import pictures

MOST_SHOWN = 8  # each is uploaded again with every request


class CannotSee(ModelFailed):
    code = "cannot_see"
    status = 400


def visible_to(model: Model, turn: Turn, entries: Sequence[Entry]) -> Sequence[Entry]:
    """A model that cannot see is not asked about this turn's picture: it would make it up."""
    steps = [entry for entry in entries if has_picture(entry)]
    own = sum(step.turn == turn.message.id for step in steps)
    is_blind = model.can.pictures is False
    if own and is_blind:
        raise CannotSee(
            f"The model {model.name} cannot see pictures. Pick one that can in Settings, Models, "
            "or run: kith model use NAME --job pictures"
        )
    hidden = {step.id for step in (steps if is_blind else steps[: -max(own, MOST_SHOWN)])}
    return [without_picture(e) if e.id in hidden else e for e in entries] if hidden else entries


async def with_jpegs(turn: Turn, prompt: Prompt) -> Prompt:
    steps = [picture.step for speech in prompt.history for picture in speech.pictures]
    return replace(prompt, jpegs=await pictures.kept(turn.space.db, steps)) if steps else prompt
