"""What screens are shown of the models that the person has, and of those on offer."""

from contextlib import suppress

from pydantic import Field

from kith.core.errors import KithError
from kith.core.events import Progress
from kith.core.shape import Shape
from kith.models import catalogue, probe
from kith.models.routing import Models
from kith.models.weights import Choice, cached_path


class ModelRow(Shape):
    name: str
    label: str
    embedded: bool
    url: str | None
    model: str
    local: bool = Field(description="Whether it runs on this computer.")
    has_key: bool
    active: bool
    tools: bool | None = Field(description="Null until its server has been asked.")
    window: int | None


class Fetching(Shape):
    choice: str
    label: str
    progress: Progress


class ModelsView(Shape):
    models: list[ModelRow]
    fetching: Fetching | None
    note: str | None = Field(description="Something to know about the last download.")
    error: str | None = Field(description="Why the last download failed.")


class Offered(Shape):
    name: str
    label: str
    about: str
    bytes: int
    recommended: bool
    downloaded: bool
    tools: bool


class FoundOllama(Shape):
    url: str
    models: list[str]


class Offer(Shape):
    catalogue: list[Offered]
    ollama: FoundOllama | None


def model_row(models: Models, name: str) -> ModelRow:
    entry, can = models.shelf.entry(name), models.known_abilities(name)
    row = catalogue.row_for(entry.model) if entry.file else None
    return ModelRow(
        name=name,
        label=row.label if row else name,
        embedded=entry.url is None,
        url=entry.url,
        model=entry.model,
        local=models.shelf.is_local(name),
        has_key=models.shelf.key(name) is not None,
        active=name == models.shelf.active,
        tools=can.tools if can else row.tools if row else None,
        window=can.window if can else entry.window,
    )


def models_view(models: Models) -> ModelsView:
    fetching, latest = None, models.fetcher.latest
    if fetch := models.fetcher.running:
        choice = Choice.of(catalogue.STARTER) if fetch.note else fetch.choice
        fetching = Fetching(choice=choice.name, label=choice.label, progress=fetch.progress)
    return ModelsView(
        models=[model_row(models, name) for name in models.shelf.entries],
        fetching=fetching,
        note=latest.note
        if latest and models.shelf.active in (None, catalogue.STARTER.name)
        else None,
        error=str(latest.error) if latest and latest.error else None,
    )


async def offer(models: Models) -> Offer:
    best, ollama = catalogue.best_here(), None
    with suppress(KithError):
        url = probe.ollama_url()
        ollama = FoundOllama(url=url, models=await models.models_at(url))
    rows = [
        Offered(
            name=row.name,
            label=row.label,
            about=row.about,
            bytes=row.size,
            recommended=row is best,
            downloaded=cached_path(row).exists(),
            tools=row.tools,
        )
        for row in catalogue.CATALOGUE
    ]
    return Offer(catalogue=rows, ollama=ollama)
