"""Using exactly the path that the gate judged.

A program may swap a folder for a link at any moment, so each path is walked one folder at a time
and no link is followed. Paths are absolute and already resolved. Windows cannot walk this way.
"""

import errno
import io
import os
import secrets
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

Where = str | Path

_WALKS = os.open in os.supports_dir_fd
_PLAIN = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_NOCTTY", "O_BINARY"))
_FOLDER = getattr(os, "O_DIRECTORY", 0) | _PLAIN
_THROUGH = getattr(os, "O_PATH", 0) | _FOLDER  # needs no permission to list the folder


@contextmanager
def _at(path: Where, *, make: bool = False) -> Iterator[tuple[str, int | None]]:
    """The name and the `dir_fd` that stand for `path`. `make` adds the folders that it lacks."""
    if not _WALKS:
        if make:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
        yield str(path), None
        return

    *folders, name = str(path).split("/")
    here = os.open("/", _THROUGH)
    try:
        for folder in filter(None, folders):
            if make:
                with suppress(FileExistsError):
                    os.mkdir(folder, dir_fd=here)
            here, above = os.open(folder, _THROUGH, dir_fd=here), here
            os.close(above)
        yield name or ".", here
    finally:
        os.close(here)


def look(path: Where) -> os.stat_result | None:
    """What is there, if anything. A link is itself."""
    with suppress(FileNotFoundError, NotADirectoryError), _at(path) as (name, folder):
        return os.stat(name, dir_fd=folder, follow_symlinks=False)
    return None


@contextmanager
def listing(path: Where) -> Iterator[Iterator[os.DirEntry[str]]]:
    """A folder's entries. They can be asked about only inside the block."""
    with _at(path) as (name, folder):
        opened = os.open(name, os.O_RDONLY | _FOLDER, dir_fd=folder) if _WALKS else None
    try:
        with os.scandir(name if opened is None else opened) as entries:
            yield entries
    finally:
        if opened is not None:
            os.close(opened)


def reading(path: Where) -> io.BufferedReader:
    """An ordinary file. A pipe or a device is refused, and never waited for."""
    with _at(path) as (name, folder):
        file = open(name, "rb", opener=lambda n, f: os.open(n, f | _PLAIN, dir_fd=folder))  # noqa: SIM115
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError(errno.EINVAL, "It is not an ordinary file")
    return file


def link_target(path: Where) -> str:
    with _at(path) as (name, folder):
        return os.readlink(name, dir_fd=folder)


def create(path: Where, data: bytes) -> None:
    """A new file, with its folders. Raises FileExistsError if anything has that name."""
    with _at(path, make=True) as (name, folder), _new(name, folder, 0o666) as file:
        file.write(data)


def replace(
    path: Where, pieces: Iterable[bytes], mode: int | None = None, modified: int | None = None
) -> None:
    """Write a file in one step, with its folders. `modified` is in nanoseconds."""
    with _draft_of(path) as (draft, folder), _new(draft, folder, (mode or 0o666) & 0o777) as file:
        file.writelines(pieces)
        file.flush()
        opened = file.fileno() if _WALKS else draft
        if mode is not None:
            os.chmod(opened, stat.S_IMODE(mode))  # noqa: PTH101
        if modified is not None:
            os.utime(opened, ns=(modified, modified))
        os.fsync(file.fileno())


def make_link(path: Where, target: str) -> None:
    with _draft_of(path) as (draft, folder):
        os.symlink(target, draft, dir_fd=folder)


def make_folder(path: Where) -> None:
    with _at(path, make=True) as (name, folder), suppress(FileExistsError):
        os.mkdir(name, dir_fd=folder)


def set_mode(path: Where, mode: int) -> None:
    with _at(path) as (name, folder):
        try:
            os.chmod(name, stat.S_IMODE(mode), dir_fd=folder, follow_symlinks=not _WALKS)
        except (NotImplementedError, ValueError):  # how Python reports that Linux found a link
            raise OSError(errno.ELOOP, os.strerror(errno.ELOOP)) from None


def move(path: Where, to: Where) -> None:
    """Raises FileExistsError if anything has the new name."""
    with _at(path) as (name, folder), _at(to, make=True) as (new_name, new_folder):
        if look(to):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        os.rename(name, new_name, src_dir_fd=folder, dst_dir_fd=new_folder)


def remove(path: Where) -> None:
    """A file, a link or an empty folder."""
    with _at(path) as (name, folder):
        info = os.stat(name, dir_fd=folder, follow_symlinks=False)
        (os.rmdir if stat.S_ISDIR(info.st_mode) else os.unlink)(name, dir_fd=folder)


def _new(name: str, folder: int | None, mode: int) -> io.BufferedWriter:
    return open(name, "xb", opener=lambda n, flags: os.open(n, flags, mode, dir_fd=folder))


@contextmanager
def _draft_of(path: Where) -> Iterator[tuple[str, int | None]]:
    """A spare name beside `path`. What is made there takes the place of `path`."""
    with _at(path, make=True) as (name, folder):
        draft = str(Path(name).with_name(f".kith-{secrets.token_hex(6)}.tmp"))
        try:
            yield draft, folder
            os.replace(draft, name, src_dir_fd=folder, dst_dir_fd=folder)
        except BaseException:
            with suppress(OSError):
                os.unlink(draft, dir_fd=folder)
            raise
