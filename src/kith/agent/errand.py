"""Asking a model for something outside any turn, such as a title or a summary."""

from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from kith.agent.space import Space
from kith.agent.spending import Meter
from kith.agent.window import budget_for, size_of
from kith.core.entries import Usage
from kith.core.errors import KithError, NotAllowed
from kith.core.prompt import Prompt, Speech, Words
from kith.core.tokens import estimate
from kith.models.consent import place_of
from kith.models.errors import ModelFailed
from kith.models.model import Model
from kith.models.routing import Models
from kith.settings.limits import BACKGROUND_DOLLARS, BACKGROUND_TOKENS
from kith.store.conversations import Thread


class CapReached(KithError):
    code = "cap_reached"


def seconds_to_tomorrow(space: Space) -> float:
    now = space.now
    midnight = datetime.combine(now.date() + timedelta(days=1), time(), now.tzinfo)
    return midnight.timestamp() - now.timestamp()


@dataclass(frozen=True)
class Errand:
    """It goes to the model for background work, with no tools. `purpose` is its row in Usage."""

    space: Space
    models: Models
    purpose: str
    about: Thread  # the conversation whose words are sent
    background: bool = True  # nobody asked for it, so the daily cap holds

    async def ask(
        self, rules: str, text_for: Callable[[int], str], longest: int
    ) -> tuple[str, str]:
        """The answer, ended at about `longest` tokens, and the model that gave it.

        `text_for` is given the tokens that its text may take.
        """
        *earlier, last = await self._line_up()
        for name in earlier:
            try:
                return await self._ask(name, rules, text_for, longest), name
            except (ModelFailed, NotAllowed):
                continue
        return await self._ask(last, rules, text_for, longest), last

    async def _line_up(self) -> list[str]:
        """Unless a model was picked for this job: here, or where the conversation last went."""
        models, shelf = self.models, self.models.shelf
        names = models.line_up("background", private=self.about.audience.private)
        if shelf.chosen_for("background") or shelf.is_local(names[0]):
            return names

        if last := await self.space.record.newest_answer(self.about.id):
            for name in (names[0], last.model):
                if name in shelf.entries and place_of(shelf.entry(name)) == last.place:
                    return names if name == names[0] else [name]
        return models.line_up("background", private=True)

    async def _ask(
        self, name: str, rules: str, text_for: Callable[[int], str], longest: int
    ) -> str:
        await self._check_cap(None, Usage(input=1))  # before a model is loaded for nothing
        model = await self.models.open(name)
        text = text_for(budget_for(Prompt(rules), model.can.window))
        prompt = Prompt(rules, history=(Speech("user", text),))
        await self._check_cap(model, Usage(input=size_of(prompt), output=longest))

        answer, meter = "", Meter(self.space, model, self.purpose, self.background)
        async with aclosing(meter.stream(prompt)) as items:
            async for item in items:
                if isinstance(item, Words) and item.part == "text":
                    answer += item.text
                if estimate(answer) > longest:
                    break
        return self.space.vault.redact(answer.strip())

    async def _check_cap(self, model: Model | None, planned: Usage) -> None:
        if not self.background:
            return
        config = self.space.config
        tokens, dollars = await self.space.ledger.in_background(self.space.now.date())
        cost = model.price.of(planned) if model and model.price else 0
        may_cost = model is not None and (not model.price or cost > 0)
        if tokens + planned.input + planned.output > config.get(BACKGROUND_TOKENS) or (
            may_cost and dollars + cost >= config.get(BACKGROUND_DOLLARS)
        ):
            raise CapReached("Today's background work has reached its cap. It goes on tomorrow.")
