"""Opening a home: its databases, mechanisms and routes, and closing them in the right order."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from starlette.types import ASGIApp

from kith.accounts import schema as accounts
from kith.accounts.keys import Keys
from kith.accounts.passwords import Passwords
from kith.agent.feature import Features
from kith.agent.parts import Job
from kith.agent.screens import Screens
from kith.agent.space import Space
from kith.agent.toolbox import Toolbox
from kith.agent.turns import Turns
from kith.core.errors import NotFound
from kith.models.routing import Models
from kith.net.way_out import WayOut
from kith.server.api import Api
from kith.server.door import Door
from kith.settings.config import Config
from kith.settings.general import ALLOWED_HOSTS, HOST, LOCAL_ONLY
from kith.store.database import Database
from kith.store.vault import Vault


@dataclass(frozen=True)
class Wired:
    app: ASGIApp
    keys: Keys
    wind_down: Callable[[], Awaitable[None]]  # ends every turn and stream


@asynccontextmanager
async def open_models(
    config: Config, vault: Vault, on_change: Callable[[], None]
) -> AsyncIterator[Models]:
    way_out = WayOut(partial(config.get, LOCAL_ONLY))
    models = Models(config, vault, way_out, on_change)
    try:
        yield models
    finally:
        await models.close()
        await way_out.close()


@asynccontextmanager
async def open_home(config: Config, features: Features, *, lasting: bool) -> AsyncIterator[Wired]:
    """A server that is not `lasting` serves one command, and starts no work of its own."""
    home, owner = config.home, accounts.OWNER_ID
    async with AsyncExitStack() as stack:
        accounts_db, owner_db = Database(home.accounts), Database(home.database(owner))
        stack.push_async_callback(accounts_db.close)
        stack.push_async_callback(owner_db.close)
        await accounts_db.require(accounts.SCHEMA)
        space = await Space.open(owner, config, owner_db, Screens())

        vault, tools, keys = Vault(home), Toolbox(features), Keys(accounts_db)
        on_change = partial(space.screens.changed, "models")
        models = await stack.enter_async_context(open_models(config, vault, on_change))
        turns = Turns(space, models, tools, vault)
        stack.push_async_callback(turns.close)
        await turns.recover(resume=lasting)

        if lasting:
            run = partial(_run_job, features, turns, models)
            work = asyncio.create_task(space.queue.work(run))
            stack.push_async_callback(_cancel, work)

        api = Api(features)
        api.state.turns = {owner: turns}
        services = (features, models, tools, keys, Passwords(accounts_db))
        api.state.services = {type(service): service for service in services}
        hosts = (config.get(HOST), *config.get(ALLOWED_HOSTS)) if lasting else ()
        yield Wired(Door(api, keys, hosts, home.log, api.mount_for), keys, turns.close)


async def _run_job(
    features: Features, turns: Turns, models: Models, job: str, subject: str
) -> None:
    feature_name, _, function = job.partition(".")
    jobs = [run for f in features.all if f.name == feature_name for run in f.load("jobs")]
    if not (run := next((run for run in jobs if run.__name__ == function), None)):
        raise NotFound(f"There is no job {job}.")
    await run(Job(turns.space, models, subject, turns.quiet))


async def _cancel(task: "asyncio.Task[None]") -> None:
    task.cancel()
    await asyncio.wait([task])
