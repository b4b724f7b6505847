"""The commands that are running: their output so far, and Stop."""

from datetime import datetime

from fastapi import APIRouter

from kith.agent.needs import MySpace
from kith.core.cards import Command
from kith.core.shape import Shape
from kith.features.commands.job import Job
from kith.features.commands.running import Jobs

ROUTES = APIRouter()


class JobRow(Shape):
    id: int
    conversation: str
    started: datetime
    card: Command


def _row(job: Job, card: Command) -> JobRow:
    return JobRow(id=job.step.id, conversation=job.step.conversation, started=job.began, card=card)


@ROUTES.get("")
async def list_commands(space: MySpace) -> list[JobRow]:
    """Without their output."""
    jobs = space.kept(Jobs)
    await jobs.close_lost()
    return [_row(job, job.card) for job in jobs.running.values()]


@ROUTES.get("/{id}")
async def get_command(id: int, space: MySpace) -> JobRow:
    """With its output so far, or as it ended."""
    jobs = space.kept(Jobs)
    if id not in jobs.running and (ended := await jobs.ended(id)):
        step, card = ended
        return JobRow(id=id, conversation=step.conversation, started=step.time, card=card)
    job = jobs.get(id)
    return _row(job, await job.card_so_far())


@ROUTES.post("/{id}/stop", status_code=204)
async def stop_command(id: int, space: MySpace) -> None:
    """Answers once nothing of it is left."""
    await space.kept(Jobs).get(id).stop("It was stopped by hand.")
