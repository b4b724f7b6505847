"""The health checks over HTTP."""

from fastapi import APIRouter

from kith.agent.needs import MySpace, TheFeatures, TheModels
from kith.agent.parts import Checkup
from kith.features.health.checkup import Check, run_checks

ROUTES = APIRouter()


@ROUTES.get("")
async def get_health(space: MySpace, models: TheModels, features: TheFeatures) -> list[Check]:
    """Changes nothing."""
    return await run_checks(Checkup(space.config, models, features, serving=True))
