"""A person's running commands, which outlive the turns that began them."""

import asyncio

from kith.agent.space import Space
from kith.agent.tool import Result
from kith.agent.turn import Turn
from kith.agent.workspace import to_the_end
from kith.core.cards import Command
from kith.core.entries import Step
from kith.core.errors import Conflict, KithError, NotFound
from kith.features.commands.contained import Fences
from kith.features.commands.job import Job
from kith.features.commands.report import report
from kith.features.commands.settings import WAIT
from kith.store.record import LAST_ID

MOST_AT_ONCE = 5
CHECK_WAITS = 10
TELL_EVERY = 0.25
LOST = "Kith ended abruptly, and the command with it. What it changed was not recorded."


class Jobs:
    def __init__(self, space: Space) -> None:
        self._space = space
        self.running: dict[int, Job] = {}
        self._fences = Fences()
        self._minding: asyncio.Task[None] | None = None
        self._closed_lost = False

    def get(self, job: int) -> Job:
        if job not in self.running:
            raise NotFound(f"Job {job} is not running. See those that are with: kith jobs list")
        return self.running[job]

    async def run(self, turn: Turn, card: Command) -> Result:
        """Start a command, and wait until it ends or counts as a background job."""
        if len(self.running) >= MOST_AT_ONCE:
            raise Conflict(
                f"{MOST_AT_ONCE} commands are running, which is the most. "
                "Wait for one of those jobs, or stop it."
            )
        step = turn.step
        wait = None if card.where == "throwaway" else self._space.config.get(WAIT)
        job = self.running[step.id] = Job(turn, card, self._fences)
        job.task.add_done_callback(lambda _: self._ended(step.id))
        if not self._minding or self._minding.done():
            self._minding = asyncio.create_task(self._mind())

        try:
            await asyncio.wait([job.task], timeout=wait)
        except asyncio.CancelledError:
            await to_the_end(asyncio.create_task(job.stop("It was stopped along with the reply.")))
            step.status, step.output = "failed", report(step.id, job.card, turn.room)
            raise
        if job.failure:
            raise job.failure
        if job.card.state == "running":
            step.card = job.card = job.card.model_copy(update={"background": True})
            self._space.screens.changed("commands")
        return Result(report(step.id, await job.card_so_far(), turn.room))

    async def check(self, turn: Turn, number: int, *, stop: bool = False) -> Result:
        job = self.running.get(number)
        if job and job.step.conversation == turn.thread.id:
            if stop:
                await job.stop("It was stopped at the model's request.")
            await asyncio.wait([job.task], timeout=CHECK_WAITS)
            return Result(
                report(number, await job.card_so_far(), turn.room), labels=job.step.labels
            )

        if (ended := await self.ended(number)) and ended[0].conversation == turn.thread.id:
            return Result(report(number, ended[1], turn.room), labels=ended[0].labels)
        raise NotFound(f"This conversation has no job {number}. Use the number that it was given.")

    async def ended(self, number: int) -> tuple[Step, Command] | None:
        await self.close_lost()
        for step in await self._space.record.some([number] if 0 < number < LAST_ID else []):
            if isinstance(step, Step) and isinstance(step.card, Command):
                return step, step.card
        return None

    async def close_lost(self) -> None:
        """After a crash, some cards still say that their commands are running."""
        if self._closed_lost:
            return
        self._closed_lost, ours, record = True, set(self.running), self._space.record
        where = "json_extract(body, '$.card.state') = 'running'"
        for step in await record.steps(100, LAST_ID, where):
            if isinstance(step.card, Command) and step.id not in {*ours, *self.running}:
                step.card = step.card.model_copy(update={"state": "stopped", "note": LOST})
                await self._space.amend(await record.conversations.thread(step.conversation), step)

    async def stop(self) -> None:
        because = "It was stopped because Kith was shut down or locked."
        await asyncio.gather(*(job.stop(because) for job in list(self.running.values())))
        if self._minding:
            self._minding.cancel()
            await asyncio.wait([self._minding])

    def _ended(self, job: int) -> None:
        del self.running[job]
        self._space.screens.changed("commands")

    async def _mind(self) -> None:
        """Tell the screens what is new, and stop what may no longer run."""
        told: dict[int, int] = {}
        while self.running or told:
            printed = {number: job.process.output.size for number, job in self.running.items()}
            if printed != told:
                told = printed
                self._space.screens.changed("commands")
            await asyncio.sleep(TELL_EVERY)
            for job in list(self.running.values()):
                try:
                    await job.check_may_go_on()
                except KithError as error:
                    job.process.stop(str(error))
