"""Whether the local engine can run here, and whether the model in use can be reached."""

import asyncio
import tempfile
from pathlib import Path

from kith.agent.parts import Checkup
from kith.core.errors import KithError
from kith.models import catalogue, engine
from kith.models.errors import ModelFailed, Unreachable, WrongKey
from kith.models.weights import check_gguf
from kith.workers.worker import Worker


async def model(checkup: Checkup) -> str:
    shelf = checkup.models.shelf
    if not (name := shelf.active):
        if shelf.entries:
            raise KithError("No model is in use. Pick one, or run: kith model use NAME")
        row = catalogue.best_here()
        size = catalogue.size_in_words(row.size)
        return f"None yet. Kith will offer {row.label} ({size})."

    entry = shelf.entry(name)
    if entry.file:
        await asyncio.to_thread(check_gguf, Path(entry.file))
        return f"{name} is on this computer, in {entry.file}."

    checkup.models.consents.require(name, entry)
    try:
        await checkup.models.check_server(name)
    except ModelFailed as error:
        if isinstance(error, Unreachable | WrongKey):
            raise
        return f"{name}'s server answers, but does not list its models."
    return f"{name}'s server answers at {entry.url}."


async def local_engine(checkup: Checkup) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        worker = Worker("The local model engine", engine.MODULE, {}, Path(scratch, "log"), 0)
        try:
            async with worker.use() as version:
                return f"xllamacpp {version} runs on this computer."
        finally:
            await worker.stop()


CHECKS = [model, local_engine]
