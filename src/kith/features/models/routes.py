"""Models over HTTP. A key can be given here, and never read back."""

import asyncio
import time
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter
from pydantic import StringConstraints

from kith.accounts.guard import Pin
from kith.agent.needs import MySpace, TheModels
from kith.core.prompt import Prompt, Speech, Words
from kith.core.shape import Body, Shape
from kith.features.models.views import ModelRow, ModelsView, Offer, model_row, models_view, offer
from kith.models.errors import ModelFailed
from kith.models.probe import base_url
from kith.models.providers import PROVIDERS
from kith.models.settings import Api, ModelEntry, Window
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


class Wanted(Body):
    choice: Short


class Trial(Shape):
    reply: str
    first_word_seconds: float
    tools: bool
    window: int


@ROUTES.get("")
async def list_models(models: TheModels) -> ModelsView:
    return models_view(models)


@ROUTES.post("")
async def add_model(body: NewModel, models: TheModels, pin: Pin) -> ModelRow:
    """Add a model on a server. It is put to use if no other is."""
    entry = ModelEntry(model=body.model, url=base_url(body.url), api=body.api, window=body.window)
    await pin.demand()  # whoever runs that server gets all that is said
    await models.shelf.add(body.name, entry, body.key)
    return model_row(models, body.name)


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
async def warm_model(models: TheModels) -> None:
    """Load the local model while the person is still typing."""
    if (name := models.shelf.active) and models.shelf.entry(name).file:
        await models.open(name)


@ROUTES.post("/{name}/use", status_code=204)
async def use_model(name: str, models: TheModels) -> None:
    await models.shelf.use(name)


@ROUTES.post("/{name}/test")
async def test_model(name: str, models: TheModels) -> Trial:
    """Ask the model for a greeting. Nothing of the person's is sent."""
    model = await models.open(name)
    prompt = Prompt("Answer in one short sentence.", history=(Speech("user", "Say hello."),))
    began, first_word, reply = time.monotonic(), 0.0, ""
    async with aclosing(model.stream(prompt)) as items:
        async for item in items:
            if isinstance(item, Words) and item.part == "text":
                first_word = first_word or time.monotonic() - began
                if len(reply := reply + item.text) > 200:
                    break
    if not reply:
        raise ModelFailed(f"The model {name} gave an empty reply. Check its id, or pick another.")
    can = model.can
    return Trial(reply=reply, first_word_seconds=first_word, tools=can.tools, window=can.window)


@ROUTES.delete("/{name}", status_code=204)
async def remove_model(name: str, models: TheModels) -> None:
    """Forget a model and its key. A downloaded file stays in the cache."""
    await models.shelf.remove(name)
