"""Running the health checks with no server, so that a home too broken to start can be examined."""

from kith.agent.parts import Checkup
from kith.app.features import FEATURES
from kith.app.wiring import open_models
from kith.features.health.checkup import Check, run_checks
from kith.settings.config import Config
from kith.store.home import Home
from kith.store.vault import Vault


async def examine(home: Home, *, serving: bool) -> list[Check]:
    config = Config(home)
    async with open_models(config, Vault(home), on_change=lambda: None) as models:
        return await run_checks(Checkup(config, models, FEATURES, serving))
