"""The quick test of a model: one small request that holds nothing of the person's."""

import time
from contextlib import aclosing

from pydantic import Field

from kith.agent.space import Space
from kith.agent.spending import Meter
from kith.core.prompt import Prompt, Speech, Words
from kith.core.shape import Shape
from kith.models.errors import ModelFailed
from kith.models.model import Model
from kith.models.settings import ModelJob

LONGEST = 200  # characters
REQUESTS: dict[ModelJob, str] = {
    "talking": "Say hello.",
    "coding": "Write a Python expression that reverses the string s.",
    "pictures": "Describe a sunset.",
    "background": "Give a title to a conversation about planting tomatoes on a balcony.",
}


class Trial(Shape):
    reply: str
    first_word_seconds: float
    tools: bool
    pictures: bool | None
    window: int
    cost: float | None = Field(description="In US dollars. Null if the price is not known.")


async def try_once(space: Space, model: Model, job: ModelJob) -> Trial:
    prompt = Prompt("Answer in one short sentence.", history=(Speech("user", REQUESTS[job]),))
    meter, began, first_word, reply = Meter(space, model, "tests"), time.monotonic(), 0.0, ""
    async with aclosing(meter.stream(prompt)) as items:
        async for item in items:
            if isinstance(item, Words) and item.part == "text":
                first_word = first_word or time.monotonic() - began
                if len(reply := reply + item.text) > LONGEST:
                    break
    if not reply:
        raise ModelFailed(
            f"The model {model.name} gave an empty reply. Check its id, or pick another."
        )
    return Trial(
        reply=reply,
        first_word_seconds=first_word,
        tools=model.can.tools,
        pictures=model.can.pictures,
        window=model.can.window,
        cost=meter.used.cost if meter.used else None,
    )
