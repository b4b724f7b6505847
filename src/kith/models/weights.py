"""Turning a choice of model (a catalogue name, a hub name or a file) into a GGUF file on disk."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from filelock import AsyncFileLock

from kith.core.errors import KithError
from kith.core.events import Progress
from kith.models.catalogue import CATALOGUE, Row, row_for
from kith.models.hub import DownloadFailed, Hub, HubFile
from kith.store.home import cache_folder
from kith.workers.worker import Worker

_SAFETENSORS = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_HUB_NAME = re.compile(
    r"(?:(?:https://)?(?:huggingface|hf)\.co/)?(\w[\w.-]*/\w[\w.-]*)"
    r"(?:/(?:(?:blob|resolve)/main/)?((?:\w[\w.+-]*/)*\w[\w.+-]*\.gguf)|:([\w.-]+)|/)?(?:\?.*)?",
    re.IGNORECASE | re.ASCII,
)
_OLLAMA_NAME = re.compile(r"(?:\w[\w.:-]{0,80}/){0,2}\w[\w.-]{0,80}(?::\w[\w.-]{0,80})?", re.ASCII)
_SHARD = re.compile(r"-\d{5}-of-\d{5}\.gguf$")


@dataclass(frozen=True)
class Choice:
    name: str  # what the model will be called in Kith
    label: str
    repository: str | None = None
    file: str | None = None  # a path here or in the repository, or a quantisation such as Q8_0
    row: Row | None = None
    by_ollama: bool = False  # Ollama downloads and runs it, and calls it `label`

    @staticmethod
    def of(row: Row) -> "Choice":
        return Choice(row.name, row.label, row.repository, row.file, row)

    @staticmethod
    def parse(typed: str) -> "Choice":
        typed = typed.strip()
        if row := row_for(typed):
            return Choice.of(row)
        if typed.lower().startswith("ollama:"):
            model = typed.partition(":")[2].strip()
            if not _OLLAMA_NAME.fullmatch(model):
                raise KithError(f"{model!r:.80} is not Ollama's name for a model. Try: qwen3:4b")
            return Choice(_name(model.rpartition("/")[2]), model, by_ollama=True)
        if match := _HUB_NAME.fullmatch(typed):
            label = PurePosixPath(match[2]).stem if match[2] else match[1].split("/")[1]
            return Choice(_name(label), label, match[1], match[2] or match[3])
        if typed.startswith("~/") or Path(typed).is_absolute():
            path = Path(typed).expanduser()
            check_gguf(path)
            return Choice(_name(path.stem), path.stem, file=str(path))
        raise KithError(
            f"{typed!r:.80} is not a model. Give one of {', '.join(r.name for r in CATALOGUE)}, "
            "a Hugging Face name such as owner/repository, ollama:NAME, or the full path of a "
            ".gguf file."
        )


def check_gguf(path: Path) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except (OSError, ValueError) as error:
        raise KithError(
            f"The model file {path} cannot be opened ({getattr(error, 'strerror', error)}). "
            "Check the path, or fetch the model again with: kith model get"
        ) from error
    if magic != b"GGUF":
        raise KithError(f"{path} is not a GGUF model file. Pick one that is.")


def cached_path(row: Row) -> Path:
    return _folder(row.repository) / (row.file or "converted-Q8_0.gguf")


async def obtain(choice: Choice, hub: Hub, log: Path, report: Callable[[Progress], None]) -> Path:
    if choice.repository is None:
        return Path(choice.file or "")
    folder = _folder(choice.repository)
    known = cached_path(choice.row) if choice.row else None
    if known and known.exists():
        return known

    listed = await hub.files(choice.repository)
    converts = bool(choice.row and not choice.row.file)
    files = [f for f in listed if f.path in _SAFETENSORS] if converts else _ggufs(choice, listed)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        async with AsyncFileLock(folder / "download.lock"):  # another home may want it too
            if known and known.exists():
                return known
            await _download(choice, hub, files, report)
            if known and converts:
                report(Progress(text=f"Preparing {choice.label}"))
                await _convert(folder, known, log)
    except OSError as error:
        raise DownloadFailed(
            f"The model cannot be saved in {folder} ({error.strerror}). "
            "Make room there, or set KITH_CACHE to another folder."
        ) from error
    return known or folder / files[0].path


async def _download(
    choice: Choice, hub: Hub, files: list[HubFile], report: Callable[[Progress], None]
) -> None:
    assert choice.repository
    total, before = sum(file.size for file in files), 0

    def on_size(size: int) -> None:
        report(Progress(text=f"Downloading {choice.label}", done=before + size, total=total))

    for file in files:
        target = _folder(choice.repository) / file.path
        if not await asyncio.to_thread(target.exists):
            await hub.download(choice.repository, file, target, on_size)
        before += file.size


async def _convert(folder: Path, target: Path, log: Path) -> None:
    order = {"folder": str(folder), "target": str(target)}
    converter = Worker("The model converter", "kith.models.convert", order, log, 0)
    try:
        async with converter.use():
            for name in _SAFETENSORS:
                await asyncio.to_thread((folder / name).unlink)
    finally:
        await converter.stop()


def _ggufs(choice: Choice, listed: list[HubFile]) -> list[HubFile]:
    """The named file, or the usual quantisation, with its other parts if it is split."""
    safe = [f for f in listed if re.fullmatch(r"(\w[\w.+-]*/)*\w[\w.+-]*\.gguf", f.path)]
    files = sorted((f for f in safe if "mmproj" not in f.path.lower()), key=lambda f: f.path)
    for wanted in [choice.file] if choice.file else ["Q4_K_M", "Q4", "Q8_0", ""]:
        exact = [file for file in files if file.path == wanted]
        if matching := exact or [file for file in files if wanted.lower() in file.path.lower()]:
            stem = _SHARD.sub("", matching[0].path)
            return [file for file in files if _SHARD.sub("", file.path) == stem]
    raise DownloadFailed(
        f"{choice.repository} has no GGUF file{f' named {choice.file}' if choice.file else ''}. "
        "Give a repository with GGUF files; their names often end in -GGUF."
    )


def _folder(repository: str) -> Path:
    return cache_folder() / "models" / repository.replace("/", "--")


def _name(label: str) -> str:
    return re.sub(r"[^a-z0-9._-]+", "-", label.lower()).strip("-.")[:60] or "local"
