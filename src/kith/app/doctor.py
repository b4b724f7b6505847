"""Running the health checks with no server, so that a home too broken to start can be examined."""

from kith.agent.parts import Checkup
from kith.agent.prompt import owners_prefix
from kith.agent.toolbox import Toolbox
from kith.app.features import FEATURES
from kith.features.health.checkup import Check, run_checks
from kith.models.routing import Models
from kith.net.way_out import WayOut
from kith.settings.config import Config
from kith.settings.general import LOCAL_ONLY
from kith.store.home import Home
from kith.store.vault import Vault


async def examine(home: Home, *, serving: bool) -> list[Check]:
    config = Config(home)
    way_out = WayOut(lambda: config.get(LOCAL_ONLY))
    models = Models(
        config, Vault(home), way_out, lambda: None, owners_prefix(config, Toolbox(FEATURES))
    )
    try:
        return await run_checks(Checkup(config, models, FEATURES, serving))
    finally:
        await models.close()
        await way_out.close()
