"""A blind comparison: one task, and answers that hide their models until one is picked."""

import asyncio
import secrets
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from kith.core.errors import Conflict, KithError, NotFound
from kith.core.shape import Shape
from kith.core.tally import Tally
from kith.features.trials.asking import Answer, Asker
from kith.features.trials.running import Standing, Trial
from kith.models.errors import ModelFailed

LONGEST = 1500  # tokens
ComparedJob = Literal["talking", "coding", "background"]
SAMPLES: dict[ComparedJob, str] = {
    "talking": "A good friend has cancelled on me three times running. Help me write a short "
    "message that is honest about it and still kind.",
    "coding": "Write a Python function that merges overlapping (start, end) pairs, and give "
    "three tests for it, one of them an edge case.",
    "background": "Give this conversation a title, then sum it up in three short lines.\n\n"
    "Person: The boiler has cut out twice since Monday.\n"
    "Assistant: What does its gauge say?\n"
    "Person: 0.4 bar. The landlord is away until the 14th.\n"
    "Assistant: That is low. Top it up to 1.2, and write to the landlord today.\n"
    "Person: Done, it holds at 1.2. I'll check again on Friday.",
}


class Maker(Shape):
    model: str
    first_word_seconds: float | None
    seconds: float
    used: Tally


class Candidate(Shape):
    text: str
    is_cut: bool
    by: Maker | None = Field(description="Null until an answer is picked.")


class Compared(Standing):
    id: str
    job: ComparedJob
    task: str
    finished: int
    total: int
    answers: list[Candidate] = Field(description="In random order. Empty until all are in.")
    failures: list[str] = Field(description="Why a model gave no answer.")
    picked: int | None


class Comparison(Trial):
    def __init__(self, asker: Asker, names: Sequence[str], job: ComparedJob, task: str) -> None:
        super().__init__(asker)
        self.id = secrets.token_hex(8)
        self._names, self._job, self._task = names, job, task
        self._answers: list[tuple[str, Answer]] = []
        self._failures: list[str] = []
        self._picked: int | None = None

    async def run(self) -> None:
        models = self.asker.models
        for name in self._names:  # so that none is paid for an answer with nothing to set beside it
            if models.shelf.entry(name).url:
                await models.open(name)

        local = [name for name in self._names if models.shelf.is_local(name)]
        async with asyncio.TaskGroup() as group:
            for line in (local, *([name] for name in self._names if name not in local)):
                group.create_task(self._one_after_another(line))
        if len(self._answers) < 2:
            raise ModelFailed(f"There is nothing to compare. {self._failures[0]}")
        secrets.SystemRandom().shuffle(self._answers)

    async def _one_after_another(self, names: Sequence[str]) -> None:
        for name in names:
            try:
                model = await self.asker.models.open(name)
                prompt = self.asker.prompt(self._task, model.can.window, can_call=False)
                answer = await self.asker.ask(model, prompt, LONGEST, [])
                if not answer.text:
                    raise ModelFailed("It gave an empty reply. Try again.")
                self._answers.append((name, answer))
            except KithError as error:
                self._failures.append(f"{name} did not answer. {error}")
            self.announce()

    def pick(self, answer: int) -> None:
        if self.standing.state != "done" or self._picked is not None:
            raise Conflict("No answers are waiting to be picked from. Start a new comparison.")
        if answer >= len(self._answers):
            raise NotFound("There is no such answer. Count them from 0.")
        self._picked = answer
        self.announce()

    @property
    def view(self) -> Compared:
        is_done = self.standing.state == "done"
        return Compared(
            **dict(self.standing),
            id=self.id,
            job=self._job,
            task=self._task,
            finished=len(self._answers) + len(self._failures),
            total=len(self._names),
            answers=[self._shown(*each) for each in self._answers] if is_done else [],
            failures=self._failures if is_done else [],
            picked=self._picked,
        )

    def _shown(self, name: str, answer: Answer) -> Candidate:
        maker = Maker(
            model=name,
            first_word_seconds=answer.first_word_seconds,
            seconds=answer.seconds,
            used=answer.used,
        )
        by = None if self._picked is None else maker
        return Candidate(text=answer.text, is_cut=answer.is_cut, by=by)
