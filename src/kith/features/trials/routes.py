"""Tests and comparisons over HTTP. Each goes on in the server; ask again to see how far it is."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from kith.agent.needs import MySpace, TheModels, TheTools
from kith.core.errors import KithError, NotFound
from kith.core.shape import Body, Shape
from kith.features.trials.asking import Asker
from kith.features.trials.comparing import SAMPLES, Compared, ComparedJob, Comparison
from kith.features.trials.running import Trials
from kith.features.trials.testing import Estimate, ModelTest, Score, estimate_for

ROUTES = APIRouter()
COMPARISON = "the comparison"  # no model's name has a space


class TrialsView(Shape):
    scores: list[Score] = Field(description="Each model's last test, newest first.")
    comparison: Compared | None
    samples: dict[ComparedJob, str]


class NewComparison(Body):
    models: list[str] = Field(min_length=2, max_length=3)
    job: ComparedJob = "talking"
    task: str = Field(default="", max_length=100_000, description="Empty for the job's sample.")


class Pick(Body):
    answer: int = Field(ge=0)


async def _asker(space: MySpace, models: TheModels, tools: TheTools) -> Asker:
    return Asker(space, models, tools)


MyAsker = Annotated[Asker, Depends(_asker)]


@ROUTES.get("")
async def list_trials(space: MySpace) -> TrialsView:
    latest = space.kept(Trials).latest
    comparison = latest.get(COMPARISON)
    return TrialsView(
        scores=[test.score for test in reversed(latest.values()) if isinstance(test, ModelTest)],
        comparison=comparison.view if isinstance(comparison, Comparison) else None,
        samples=SAMPLES,
    )


@ROUTES.post("/stop", status_code=204)
async def stop_trial(space: MySpace) -> None:
    await space.kept(Trials).stop()


@ROUTES.get("/tests/{name}/estimate")
async def estimate_test(name: str, asker: MyAsker) -> Estimate:
    return estimate_for(asker, name)


@ROUTES.post("/tests/{name}", status_code=202)
async def start_test(name: str, asker: MyAsker) -> Score:
    """Send a model the everyday requests. Nothing of the person's is sent, and no tool runs."""
    asker.models.shelf.entry(name)
    asker.space.kept(Trials).start(name, test := ModelTest(asker, name))
    return test.score


@ROUTES.post("/comparisons", status_code=202)
async def start_comparison(body: NewComparison, asker: MyAsker) -> Compared:
    for name in body.models:
        asker.models.shelf.entry(name)
    if len(set(body.models)) < len(body.models):
        raise KithError("A model is named twice. Pick two or three different ones.")
    task = asker.space.vault.redact(body.task.strip()) or SAMPLES[body.job]
    comparison = Comparison(asker, body.models, body.job, task)
    asker.space.kept(Trials).start(COMPARISON, comparison)
    return comparison.view


@ROUTES.post("/comparisons/{comparison}/pick")
async def pick_answer(comparison: str, body: Pick, space: MySpace) -> Compared:
    """Pick the best answer, which reveals who wrote each. No job's model changes."""
    latest = space.kept(Trials).latest.get(COMPARISON)
    if not isinstance(latest, Comparison) or latest.id != comparison:
        raise NotFound("That comparison is gone. Start a new one.")
    latest.pick(body.answer)
    return latest.view
