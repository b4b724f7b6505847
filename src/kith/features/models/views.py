"""What screens are shown of the models that the person has, and of those on offer."""

from contextlib import suppress
from datetime import datetime

from pydantic import Field

from kith.core.errors import KithError
from kith.core.events import Progress
from kith.core.shape import Shape
from kith.models import catalogue, probe
from kith.models.consent import place_of, recipients
from kith.models.providers import label_for
from kith.models.routing import Models
from kith.models.settings import MODEL_JOBS, ModelJob
from kith.models.weights import Choice, cached_path


class ModelRow(Shape):
    name: str
    label: str
    embedded: bool
    url: str | None
    model: str
    local: bool = Field(description="Whether it runs on this computer.")
    place: str | None = Field(description="Who gets the words, unless it is local.")
    consent_pending: bool
    has_key: bool
    active: bool
    jobs: list[ModelJob] = Field(description="Those that it does, given to it or left to it.")
    tools: bool | None = Field(description="Null until its server has been asked.")
    pictures: bool | None = Field(description="Null unless its server has said.")
    window: int | None


class ModelJobRow(Shape):
    job: ModelJob
    chosen: str | None = Field(description="Null while it is left to the talking model.")
    line_up: list[str] = Field(description="Its model, then the fallbacks that may take over.")
    private_line_up: list[str] = Field(description="The same, in a private conversation.")


class ConsentRow(Shape):
    host: str
    label: str
    models: list[str]
    talk: datetime | None = Field(description="Since when it may be sent what the person says.")
    memory: datetime | None = Field(description="Since when it may be sent their memory.")


class Fetching(Shape):
    choice: str
    label: str
    progress: Progress


class ModelsView(Shape):
    models: list[ModelRow]
    jobs: list[ModelJobRow]
    fallbacks: list[str]
    may_leave: bool = Field(description="Whether a model elsewhere may take over from a local one.")
    consents: list[ConsentRow]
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
        place=place_of(entry),
        consent_pending=bool(models.consents.missing(entry)),
        has_key=models.shelf.key(name) is not None,
        active=name == models.shelf.active,
        jobs=[j for j in MODEL_JOBS if (models.shelf.chosen_for(j) or models.shelf.active) == name],
        tools=can.tools if can else row.tools if row else None,
        pictures=can.pictures if can else None,
        window=can.window if can else entry.window,
    )


def consent_row(models: Models, host: str) -> ConsentRow:
    given = models.consents.given.get(host)
    return ConsentRow(
        host=host,
        label=label_for(host),
        models=[name for name, entry in models.shelf.entries.items() if host in recipients(entry)],
        talk=given.talk if given else None,
        memory=given.memory if given else None,
    )


def known_hosts(models: Models) -> list[str]:
    """A consent outlasts the models that needed it, so that it can still be seen and withdrawn."""
    used = [host for entry in models.shelf.entries.values() for host in recipients(entry)]
    return list(dict.fromkeys([*used, *models.consents.given]))


def _job_row(models: Models, job: ModelJob) -> ModelJobRow:
    def line_up(private: bool) -> list[str]:
        with suppress(KithError):  # a turn says why there is none
            return models.line_up(job, private=private)
        return []

    chosen = models.shelf.chosen_for(job)
    return ModelJobRow(
        job=job, chosen=chosen, line_up=line_up(False), private_line_up=line_up(True)
    )


def models_view(models: Models) -> ModelsView:
    fetching, latest = None, models.fetcher.latest
    if fetch := models.fetcher.running:
        choice = Choice.of(catalogue.STARTER) if fetch.note else fetch.choice
        fetching = Fetching(choice=choice.name, label=choice.label, progress=fetch.progress)
    return ModelsView(
        models=[model_row(models, name) for name in models.shelf.entries],
        jobs=[_job_row(models, job) for job in MODEL_JOBS],
        fallbacks=models.shelf.fallbacks,
        may_leave=models.shelf.may_leave,
        consents=[consent_row(models, host) for host in known_hosts(models)],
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
