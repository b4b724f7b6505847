"""Reading a file as text, with a plain reason when that cannot be done."""

import os
import stat
from itertools import islice
from json import detect_encoding
from pathlib import Path

from kith.core.errors import KithError, NotFound, TooLarge
from kith.core.spelling import did_you_mean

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


def read_text(path: Path, shown: str) -> str:
    try:
        info = path.stat()
        if stat.S_ISDIR(info.st_mode):
            names = ", ".join(sorted(_names_in(path))[:50]) or "nothing"
            raise KithError(f"{shown} is a folder, not a file. It holds: {names}")
        if not stat.S_ISREG(info.st_mode):
            raise KithError(f"{shown} is not an ordinary file.")
        if info.st_size > LARGEST:
            raise too_large(shown)
        return decode(path.read_bytes(), shown)
    except FileNotFoundError:
        hint = did_you_mean(path.name, _names_in(path.parent)) or " Check its name and folder."
        raise NotFound(f"There is no file {shown}.{hint}") from None
    except OSError as error:
        raise KithError(f"{shown:.200} cannot be read: {error.strerror}.") from error


def too_large(shown: str) -> TooLarge:
    return TooLarge(f"{shown} is larger than {LARGEST // 1_000_000} MB. Use a part of it.")


def _names_in(folder: Path) -> list[str]:
    try:
        with os.scandir(folder) as entries:
            return [entry.name for entry in islice(entries, 2000) if entry.name.isprintable()]
    except OSError:
        return []
