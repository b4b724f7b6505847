"""Asking a model one thing as a turn would, with nothing of the person's and no tool run."""

import asyncio
import time
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from typing import TypeVar, cast

from kith.agent.prompt import context_for, opening_for
from kith.agent.space import Space
from kith.agent.spending import Meter
from kith.agent.toolbox import Toolbox
from kith.agent.turn import Manner, Turn
from kith.agent.window import fit, reply_room
from kith.agent.written_calls import with_calls_recovered
from kith.core.audience import OWNER
from kith.core.entries import Call, Message, Usage
from kith.core.prompt import Finish, Prompt, Words
from kith.core.tally import Tally
from kith.core.tokens import estimate
from kith.models.errors import ModelFailed
from kith.models.model import Model, Stream
from kith.models.routing import Models
from kith.settings.config import Config
from kith.settings.general import TIMEZONE
from kith.settings.setting import Setting
from kith.store.conversations import Thread

T = TypeVar("T")
LONGEST_WAIT = 600  # seconds


class _Nobodys(Config):
    """The settings of a new home, so that a score is the same in every home."""

    def get(self, setting: Setting[T]) -> T:
        return cast(T, "UTC") if setting.key == TIMEZONE.key else setting.default


@dataclass
class Answer:
    text: str = ""
    calls: tuple[Call, ...] = ()
    is_cut: bool = False
    first_word_seconds: float | None = None  # to the first word of the reply, or the whole call
    seconds: float = 0
    used: Tally = field(default_factory=Tally)


@dataclass(frozen=True)
class Asker:
    space: Space
    models: Models
    tools: Toolbox

    def prompt(self, text: str, window: int, *, can_call: bool) -> Prompt:
        """The first request of a new conversation. Its turn is never run or stored."""
        space = replace(self.space, config=_Nobodys(self.space.config.home))
        thread = Thread(replace(OWNER, knows=()))
        message = Message(id=1, conversation=thread.id, turn=1, text=text)
        turn = Turn(space, thread, message, [message], Manner(), self.tools, self.models)
        message.context = context_for(turn)
        prompt = fit(opening_for(turn, can_call), [message], window).prompt
        return replace(prompt, longest=reply_room(window))  # which thinking and calls share

    async def ask(self, model: Model, prompt: Prompt, longest: int, spent: list[Usage]) -> Answer:
        """Its text is cut at about `longest` tokens. `spent` grows even if it is stopped."""
        meter = Meter(self.space, model, "tests")
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                stream = with_calls_recovered(meter.stream(prompt), prompt, self.tools)
                answer = await _read(stream, longest)
        except TimeoutError:
            raise ModelFailed(
                f"{model.name} took over {LONGEST_WAIT // 60} minutes on one answer. "
                "Pick a faster model."
            ) from None
        finally:
            spent += [meter.used] if meter.used else []
        answer.text = self.space.vault.redact(answer.text.strip())
        answer.used = Tally.of(meter.used) if meter.used else Tally()
        return answer


async def _read(stream: Stream, longest: int) -> Answer:
    answer, began = Answer(), time.monotonic()
    async with aclosing(stream) as items:
        async for item in items:
            answer.seconds = round(time.monotonic() - began, 3)
            if isinstance(item, Finish):
                answer.calls, answer.is_cut = item.calls, item.too_long
            elif isinstance(item, Words) and item.part == "text":
                answer.text += item.text
            if answer.first_word_seconds is None and (answer.text.strip() or answer.calls):
                answer.first_word_seconds = answer.seconds
            if estimate(answer.text) > longest:
                answer.is_cut = True
                break
    return answer
