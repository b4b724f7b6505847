"""A model's test: every everyday request in turn, and the score so far."""

from statistics import median

from pydantic import Field

from kith.agent.window import size_of
from kith.core.entries import Usage
from kith.core.shape import Shape
from kith.core.tally import Tally
from kith.features.trials.asking import Answer, Asker
from kith.features.trials.cases import CASES, Case
from kith.features.trials.judging import miss_in
from kith.features.trials.running import Standing, Trial
from kith.models.errors import ModelFailed, NoTools
from kith.models.prices import price_for

LONGEST = 300  # tokens; enough for a few words and then a call
USUAL = 80
ANY_WINDOW = 1_000_000


class Estimate(Shape):
    requests: int
    tokens: int
    cost: float | None = Field(description="In US dollars. Null if the price is unknown.")


class Judged(Shape):
    area: str
    request: str
    miss: str | None = Field(description="What was wrong. Null if it was right.")
    first_word_seconds: float | None


class Score(Standing):
    model: str
    tools: bool | None = Field(description="If false, it was sent one request, and has no score.")
    window: int | None
    right: int
    asked: int
    total: int
    first_word_seconds: float | None = Field(description="The median.")
    used: Tally
    requests: list[Judged]


def estimate_for(asker: Asker, name: str) -> Estimate:
    """Nothing is sent. It allows for no cache, and for no long thinking either."""
    shelf = asker.models.shelf
    price = price_for(asker.space.config, name, shelf.entry(name), is_local=shelf.is_local(name))
    prompts = [asker.prompt(case.request, ANY_WINDOW, can_call=True) for case in CASES]
    planned = [Usage(input=size_of(prompt), output=USUAL) for prompt in prompts]
    return Estimate(
        requests=len(CASES),
        tokens=sum(usage.input + usage.output for usage in planned),
        cost=sum(map(price.of, planned)) if price else None,
    )


class ModelTest(Trial):
    def __init__(self, asker: Asker, name: str) -> None:
        super().__init__(asker)
        self.name = name
        self._judged: list[Judged] = []
        self._spent: list[Usage] = []
        self._tools: bool | None = None
        self._window: int | None = None

    async def run(self) -> None:
        """Some servers turn a garbled call into an error. One is a miss; two running end it."""
        has_answered = False
        for case in CASES:
            try:
                answer = await self._ask(case)
                miss, has_answered = miss_in(answer, case, self.asker.tools), True
            except ModelFailed as error:
                if type(error) is not ModelFailed or not has_answered:
                    raise
                answer, miss, has_answered = Answer(), str(error), False
            if miss and not self._tools:
                raise ModelFailed(f"{self.name} cannot use tools. {miss} Pick another model.")
            seconds = answer.first_word_seconds
            self._judged.append(
                Judged(area=case.area, request=case.request, miss=miss, first_word_seconds=seconds)
            )
            if not self._tools:
                return
            self.announce()

    async def _ask(self, case: Case) -> Answer:
        model = await self.asker.models.open(self.name)  # each time: consent may be taken back
        self._tools, self._window = model.can.tools, model.can.window
        try:
            prompt = self.asker.prompt(case.request, self._window, can_call=self._tools)
            return await self.asker.ask(model, prompt, LONGEST, self._spent)
        except NoTools:
            if not self._tools:
                raise
            self._tools = model.can.tools = False
            prompt = self.asker.prompt(case.request, self._window, can_call=False)
            return await self.asker.ask(model, prompt, LONGEST, self._spent)

    @property
    def score(self) -> Score:
        waits = [j.first_word_seconds for j in self._judged if j.first_word_seconds is not None]
        scored = self._judged if self._tools else []
        return Score(
            **dict(self.standing),
            model=self.name,
            tools=self._tools,
            window=self._window,
            right=sum(not judged.miss for judged in scored),
            asked=len(scored),
            total=len(CASES),
            first_word_seconds=median(waits) if waits else None,
            used=Tally.total(map(Tally.of, self._spent)),
            requests=scored,
        )
