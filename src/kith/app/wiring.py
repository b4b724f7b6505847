"""Opening a home: its databases, mechanisms and routes, and closing them in the right order."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from starlette.types import ASGIApp

from kith.accounts import schema as accounts
from kith.accounts.keys import Keys
from kith.accounts.passwords import Passwords, Pins
from kith.agent.emergency import EmergencyLock
from kith.agent.feature import Features
from kith.agent.parts import Job
from kith.agent.prompt import owners_prefix
from kith.agent.space import Space
from kith.agent.toolbox import Toolbox
from kith.agent.turns import Turns
from kith.core.errors import NotFound
from kith.models.routing import Models
from kith.net.contacts import Contacts
from kith.net.way_out import Network, WayOut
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
async def open_home(
    config: Config, features: Features, network: Network, *, lasting: bool
) -> AsyncIterator[Wired]:
    """A server that is not `lasting` serves one command, and starts no work of its own."""
    home, owner = config.home, accounts.OWNER_ID
    async with AsyncExitStack() as stack:
        accounts_db, owner_db = Database(home.accounts), Database(home.database(owner))
        stack.push_async_callback(accounts_db.close)
        stack.push_async_callback(owner_db.close)
        await accounts_db.require(accounts.SCHEMA)

        vault, contacts = Vault(home), Contacts(owner_db)
        way_out = WayOut(partial(config.get, LOCAL_ONLY), contacts.note, network)
        stack.push_async_callback(contacts.close)
        stack.push_async_callback(way_out.close)
        space = await Space.open(owner, config, vault, way_out, owner_db)

        tools, keys = Toolbox(features), Keys(accounts_db)
        on_change = partial(space.screens.changed, "models")
        models = Models(config, vault, way_out, on_change, owners_prefix(config, tools))
        stack.push_async_callback(models.close)
        turns = Turns(space, models, tools)
        stack.push_async_callback(turns.close)

        work = partial(space.queue.work, partial(_run_job, features, turns, models))
        lock = EmergencyLock(keys, turns, models, work if lasting else None)
        stack.push_async_callback(lock.stop_work)
        await turns.recover(resume=lasting and not lock.is_on)

        api = Api(features)
        api.state.turns = {owner: turns}
        phrases = (Passwords(accounts_db), Pins(accounts_db))
        services = (features, models, tools, keys, contacts, lock, *phrases)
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
    await run(Job(turns.space, models, subject, turns.quiet, turns.pauses.fill))
