"""Models over HTTP. A key can be given here, and never read back."""

import asyncio
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from kith.accounts.guard import Pin
from kith.agent.needs import MySpace, TheModels
from kith.core.errors import NotFound
from kith.core.shape import Body, Shape
from kith.features.models.greeting import Trial, try_once
from kith.features.models.views import (
    ConsentRow,
    ModelRow,
    ModelsView,
    Offer,
    consent_row,
    known_hosts,
    model_row,
    models_view,
    offer,
)
from kith.models.consent import recipients
from kith.models.probe import base_url
from kith.models.providers import PROVIDERS
from kith.models.settings import Api, ModelEntry, ModelJob, OwnJob, Window
from kith.models.shelf import secret_for
from kith.models.weights import Choice

ROUTES = APIRouter()
Short = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class Server(Body):
    url: Short
    key: str | None = None
    api: Api = "openai"


class NewModel(Server):
    name: Short
    model: Short
    window: Window | None = None
    memory: bool | None = Field(default=None, description="Whether its host may be sent memory.")


class Destination(Body):
    url: Short
    model: Short


class Wanted(Body):
    choice: Short


class ForJob(Body):
    job: ModelJob = "talking"


class Fallbacks(Body):
    models: list[Short] = Field(max_length=100)
    may_leave: bool | None = Field(default=None, description="Null leaves it as it is.")


class Agreement(Body):
    memory: bool | None = Field(default=None, description="Null leaves it as it is; at first, no.")


class Removed(Shape):
    jobs: list[OwnJob] = Field(description="Those that it had, now left to the talking model.")


@ROUTES.get("")
async def list_models(models: TheModels) -> ModelsView:
    return models_view(models)


@ROUTES.post("")
async def add_model(body: NewModel, models: TheModels, pin: Pin) -> ModelRow:
    """Add a model on a server. It is put to use if no other is.

    Adding it is the consent to talk with its host, so a client asks first: see /recipients.
    """
    entry = ModelEntry(model=body.model, url=base_url(body.url), api=body.api, window=body.window)
    await pin.demand()  # whoever runs that server gets all that is said
    await models.shelf.add(body.name, entry, body.key)
    for host in recipients(entry):
        await models.consents.give(host, memory=body.memory)
    return model_row(models, body.name)


@ROUTES.post("/recipients")
async def list_recipients(body: Destination, models: TheModels) -> list[ConsentRow]:
    """Who would get the words sent to a model, other than this computer. Nobody is contacted."""
    entry = ModelEntry(model=body.model, url=base_url(body.url))
    return [consent_row(models, host) for host in recipients(entry)]


@ROUTES.put("/consents/{host}")
async def give_consent(host: str, body: Agreement, models: TheModels, pin: Pin) -> ConsentRow:
    """Agree that a host gets what is said to its models, and say whether it gets memory too."""
    before = consent_row(models, _known(models, host))
    if not before.talk or (body.memory and not before.memory):
        await pin.demand()
    await models.consents.give(host, memory=body.memory)
    return consent_row(models, host)


@ROUTES.delete("/consents/{host}")
async def withdraw_consent(host: str, models: TheModels) -> ConsentRow:
    """Withdraw both consents. The host's models stay, and are sent nothing."""
    await models.consents.withdraw(_known(models, host))
    return consent_row(models, host)


def _known(models: TheModels, host: str) -> str:
    if host not in (hosts := known_hosts(models)):
        known = ", ".join(hosts) or "none yet"
        raise NotFound(f"No model of yours is at {host!r:.80}. Give one of their hosts ({known}).")
    return host


@ROUTES.put("/fallbacks")
async def set_fallbacks(body: Fallbacks, models: TheModels, pin: Pin) -> ModelsView:
    """The models that take over when a job's model fails, in order."""
    may_leave = models.shelf.may_leave if body.may_leave is None else body.may_leave
    if may_leave and not models.shelf.may_leave:
        await pin.demand()
    await models.shelf.fall_back_on(body.models, may_leave=may_leave)
    return models_view(models)


@ROUTES.delete("/jobs/{job}", status_code=204)
async def reset_job(job: OwnJob, models: TheModels) -> None:
    """Leave a job to the talking model."""
    await models.shelf.reset(job)


@ROUTES.get("/offer")
async def get_offer(models: TheModels) -> Offer:
    """The local models that Kith can download, and an Ollama if one is running."""
    return await offer(models)


class ProviderRow(Shape):
    name: str
    label: str
    url: str
    api: Api
    is_cloud: bool


@ROUTES.get("/providers")
async def list_providers() -> list[ProviderRow]:
    """The services and servers whose address and format Kith knows."""
    return [ProviderRow.model_validate(row, from_attributes=True) for row in PROVIDERS]


@ROUTES.post("/discover")
async def discover_models(body: Server, models: TheModels) -> list[str]:
    url = base_url(body.url)
    return await models.models_at(url, secret_for(url, body.key), body.api)


@ROUTES.post("/fetch", status_code=202)
async def fetch_model(body: Wanted, models: TheModels, space: MySpace) -> ModelsView:
    """Download a local model and put it to use. The download goes on after a restart."""
    models.fetcher.start(await asyncio.to_thread(Choice.parse, body.choice))
    await space.queue.drop("models.finish_fetch")
    await space.queue.add("models.finish_fetch", body.choice)
    return models_view(models)


@ROUTES.delete("/fetch", status_code=204)
async def cancel_fetch(models: TheModels, space: MySpace) -> None:
    """Cancel the download, or put away the note on how the last one ended."""
    await space.queue.drop("models.finish_fetch")
    await models.fetcher.cancel()
    space.screens.changed("models")


@ROUTES.post("/warm", status_code=204)
async def warm_model(models: TheModels, name: str | None = None) -> None:
    """Load a local model while the person is still typing. With no name, the talking one."""
    if (name := name or models.shelf.active) and models.shelf.entry(name).file:
        await models.open(name)


@ROUTES.post("/{name}/use", status_code=204)
async def use_model(name: str, models: TheModels, body: ForJob | None = None) -> None:
    await models.shelf.use(name, (body or ForJob()).job)


@ROUTES.post("/{name}/test")
async def try_model(
    name: str, models: TheModels, space: MySpace, body: ForJob | None = None
) -> Trial:
    """Ask the model for one sentence that suits a job. Nothing of the person's is sent."""
    return await try_once(space, await models.open(name), (body or ForJob()).job)


@ROUTES.delete("/{name}")
async def remove_model(name: str, models: TheModels) -> Removed:
    """Forget a model, with its key, jobs and place as a fallback. A downloaded file stays."""
    return Removed(jobs=await models.shelf.remove(name))
