"""Reading a file as text, with a plain reason when that cannot be done."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from json import detect_encoding
from pathlib import Path

from kith.core.errors import KithError, NotFound, TooLarge
from kith.core.spelling import did_you_mean
from kith.gate.places import Places
from kith.sandbox import exact

LARGEST = 20_000_000


def decode(data: bytes, shown: str) -> str:
    """UTF-8, or what a byte order mark says. Guessing among older encodings garbles good files."""
    not_text = KithError(f"{shown} is not a text file. Save it as plain text, Markdown or CSV.")
    try:
        text = data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        if b"\0" in data or data.startswith(b"%PDF-"):
            raise not_text from None
        line = data.count(b"\n", 0, error.start) + 1
        raise KithError(
            f"{shown} is in an older encoding, which Kith could misread (see line {line}). "
            'Save it as UTF-8; Excel calls that "CSV UTF-8".'
        ) from None
    if "\0" in text:
        raise not_text
    return text


def plain_ends(text: str) -> str:
    """A model only ever sees \\n at the end of a line."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, places: Places) -> str:
    return decode(read_bytes(path, places), places.shown(path))


def read_bytes(path: Path, places: Places) -> bytes:
    shown = places.shown(path)
    with explained(f"{shown:.200} cannot be read"):
        if not (info := exact.look(path)):
            raise missing(path, places)
        if stat.S_ISDIR(info.st_mode):
            names = ", ".join(sorted(_names_in(path, places))[:50]) or "nothing"
            raise KithError(f"{shown} is a folder, not a file. It holds: {names}")
        if not stat.S_ISREG(info.st_mode):
            raise KithError(f"{shown} is not an ordinary file.")
        if info.st_size > LARGEST:
            raise too_large(shown)
        with exact.reading(path) as file:
            data = file.read(info.st_size + 1)
            return data + file.read(LARGEST) if len(data) > info.st_size else data  # it grew


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise KithError(f"{failure}: {error.strerror}.") from error


def missing(path: Path, places: Places) -> NotFound:
    hint = did_you_mean(path.name, _names_in(path.parent, places)) or " Check its name and folder."
    return NotFound(f"There is no file {places.shown(path)}.{hint}")


def too_large(shown: str) -> TooLarge:
    return TooLarge(f"{shown} is larger than {LARGEST // 1_000_000} MB. Use head or grep on it.")


def _names_in(folder: Path, places: Places) -> list[str]:
    try:
        with exact.listing(folder) as entries:
            names = [entry.name for entry in islice(entries, 2000) if entry.name.isprintable()]
    except OSError:
        return []
    return [name for name in names if places.standing(str(folder / name), name) != "denied"]
