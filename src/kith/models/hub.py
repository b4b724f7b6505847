"""Downloading from Hugging Face: through the way out, resumable, and checked against its hash."""

import asyncio
import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

import httpx2
from pydantic import AliasPath, Field, TypeAdapter, ValidationError

from kith.core.errors import Unavailable
from kith.core.shape import Shape
from kith.models.catalogue import size_in_words
from kith.net.check import Purpose
from kith.net.way_out import Bearer, WayOut, origin_of
from kith.store.vault import Secret

DOWNLOAD = Purpose("download a model", chosen=True)
TRIES = 3
RETRY_SECONDS = 1


class DownloadFailed(Unavailable):
    code = "download_failed"


class HubRefused(DownloadFailed):
    pass


class HubUnreachable(DownloadFailed):
    pass


class HubFile(Shape):
    path: str
    size: int = 0
    sha256: str | None = Field(default=None, validation_alias=AliasPath("lfs", "oid"))


class Hub:
    def __init__(self, way_out: WayOut) -> None:
        self._client = way_out.client(DOWNLOAD)
        self._url = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
        token = os.environ.get("HF_TOKEN")
        self._auth = Bearer(Secret(token, origin_of(self._url)) if token else None)

    async def files(self, repository: str) -> list[HubFile]:
        found: list[HubFile] = []
        url: str | None = f"{self._url}/api/models/{repository}/tree/main?recursive=true"
        try:
            while url and len(found) < 10_000:
                response = await self._client.get(url, auth=self._auth, follow_redirects=True)
                _check(response, repository)
                page = TypeAdapter(list[HubFile]).validate_json(response.content)
                found += page
                url = response.links.get("next", {}).get("url") if page else None
        except (httpx2.HTTPError, ValidationError) as error:
            cause = "an unexpected answer" if isinstance(error, ValidationError) else error
            raise HubUnreachable(
                f"{self._url} cannot be reached to download {repository} ({cause}). "
                "Check the internet connection, or add a model server instead."
            ) from error
        return found

    async def download(
        self, repository: str, file: HubFile, target: Path, on_size: Callable[[int], None]
    ) -> None:
        """`target` appears only when whole. What has arrived is kept for the next try."""
        partial = target.with_name(target.name + ".part")
        await asyncio.to_thread(_make_room, partial, file.size)

        cause = "the connection closed early"
        for attempt in range(TRIES):
            if _size(partial) >= file.size:
                break
            await asyncio.sleep(attempt * RETRY_SECONDS)
            try:
                await self._continue(repository, file, partial, on_size)
            except httpx2.HTTPError as error:
                cause = str(error) or type(error).__name__
        if (size := _size(partial)) < file.size:
            raise DownloadFailed(
                f"The download of {file.path} was cut at {size_in_words(size)} of "
                f"{size_in_words(file.size)} ({cause}). Try again; it goes on from there."
            )
        await asyncio.to_thread(_accept, partial, target, file)

    async def _continue(
        self, repository: str, file: HubFile, partial: Path, on_size: Callable[[int], None]
    ) -> None:
        have = _size(partial)
        async with self._client.stream(
            "GET",
            f"{self._url}/{repository}/resolve/main/{quote(file.path)}",
            headers={"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {}),
            auth=self._auth,
            follow_redirects=True,
            timeout=httpx2.Timeout(60, connect=10),
        ) as response:
            _check(response, repository)
            with partial.open("ab" if response.status_code == 206 else "wb") as out:
                async for chunk in response.aiter_bytes():
                    await asyncio.to_thread(out.write, chunk)
                    on_size(out.tell())
                    if out.tell() > file.size:
                        break


def _check(response: httpx2.Response, repository: str) -> None:
    # The hub answers 401 for a repository that is missing or private, and 403 for a gated one.
    if response.status_code in (401, 403, 404, 451):
        raise HubRefused(f"Hugging Face refused {repository} (HTTP {response.status_code}).")
    if not response.is_success:
        raise httpx2.HTTPError(f"HTTP {response.status_code}")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _make_room(partial: Path, size: int) -> None:
    partial.parent.mkdir(parents=True, exist_ok=True)
    partial.touch()
    if (short := size - _size(partial) - shutil.disk_usage(partial.parent).free) > 0:
        raise DownloadFailed(
            f"The disk that holds {partial.parent} is too full for this model. "
            f"Free {size_in_words(short)}, or set KITH_CACHE to a folder on another disk."
        )


def _accept(partial: Path, target: Path, file: HubFile) -> None:
    with partial.open("rb") as data:
        digest = hashlib.file_digest(data, "sha256").hexdigest()
    if _size(partial) != file.size or file.sha256 not in (None, digest):
        partial.unlink()
        raise DownloadFailed(f"{file.path} arrived damaged and was thrown away. Try again.")
    partial.replace(target)
