"""Plans to replace a text file, or one part of it, in the form in which it was saved."""

import codecs
import hashlib
import io
import os
import unicodedata
from collections.abc import Callable
from json import detect_encoding
from pathlib import Path

from kith.agent.turn import Turn
from kith.agent.workspace import Change
from kith.core.errors import KithError, NotFound
from kith.features.files.diffs import diff_of
from kith.features.files.plans import Plan
from kith.features.files.text import LARGEST, decode, explained, plain_ends, read_bytes, too_large
from kith.sandbox import exact
from kith.store.vault import BLANK


def plan_write(turn: Turn, path: Path, content: str) -> Plan:
    shown = turn.places.shown(path)
    try:
        saved = read_bytes(path, turn.places)
        text = decode(saved, shown)
    except NotFound:
        return _plan(path, shown, b"", None, content)
    except KithError:
        raise KithError(
            f"{shown:.200} is not a text file that Kith can show, so it is never replaced. "
            "Write to another name."
        ) from None
    if "\r\n" in text and "\r" not in content:
        content = content.replace("\n", "\r\n")
    return _plan(path, shown, saved, text, content)


def plan_edit(turn: Turn, path: Path, old: str, new: str) -> Plan:
    shown = turn.places.shown(path)
    text = decode(saved := read_bytes(path, turn.places), shown)
    return _plan(path, shown, saved, text, edited(text, old, new, turn.redact))


def edited(text: str, old: str, new: str, redact: Callable[[str], str]) -> str:
    """`old` is looked for in what the model can see, so that it cannot probe or split a secret."""
    seen = plain_ends(redact(text))
    start, end = _one_match(seen, plain_ends(old))
    old = seen[start:end]
    before = seen[seen.rfind("\n", 0, start) + 1 : start]
    after = "" if old.endswith("\n") else "".join(seen[end:].partition("\n")[:2])
    first, last = seen.count("\n", 0, start), seen.count("\n", 0, end - 1)
    lines = io.StringIO(text, newline="").readlines()
    if plain_ends("".join(lines[first : last + 1])) != before + old + after:
        raise KithError("A stored secret is in the way. Edit that line by hand.")

    line = lines[first] if lines[first][-1] in "\r\n" else lines[0]
    ending = line[len(line.rstrip("\r\n")) :] or "\n"
    lines[first : last + 1] = [(before + plain_ends(new) + after).replace("\n", ending)]
    return "".join(lines)


def _one_match(text: str, old: str) -> tuple[int, int]:
    """Failing an exact match, what looks the same will do: split accents, and no-break spaces."""
    if not old:
        raise KithError("`old` is empty. Give the text to replace, or use write_file.")
    if old not in text:
        text, old = text.replace("\xa0", " "), old.replace("\xa0", " ")
        forms = (old, unicodedata.normalize("NFC", old), unicodedata.normalize("NFD", old))
        old = next((form for form in forms if form in text), old)
    if (start := text.find(old)) < 0:
        raise KithError("`old` has 0 matches. Read the file, and copy the text exactly.")
    if text.find(old, start + 1) >= 0:
        matches = max(text.count(old), 2)  # they may overlap
        raise KithError(f"`old` has {matches:,} matches. Add text around it, so that it has one.")
    return start, start + len(old)


def _plan(path: Path, shown: str, saved: bytes, text: str | None, content: str) -> Plan:
    if content.count(BLANK) > (text or "").count(BLANK):
        raise KithError(f"This would write {BLANK} in place of a real key. Edit {shown} by hand.")
    if text is not None and not os.access(path, os.W_OK):
        raise KithError(f"{shown} is read-only. Change that, or write to another file.")
    if len(data := _encoded_like(saved, content)) > LARGEST:
        raise too_large(f"The new {shown}")

    def work(change: Change) -> None:
        was = change.before.files.get(str(path))
        with explained(f"{shown:.200} cannot be written"):
            if text is None and was:
                raise FileExistsError(0, "It has just been made by something else")
            if was and data == saved:
                return
            exact.replace(path, [data], was.mode if was else None)

    ask, done = ("Create", "Created") if text is None else ("Change", "Changed")
    done = f"{shown} already held that" if text == content else f"{done} {shown}"
    basis = hashlib.sha256(saved).hexdigest()
    return Plan(f"{ask} {shown}?", diff_of(shown, text, content), basis, path, work, done)


def _encoded_like(saved: bytes, content: str) -> bytes:
    encoding = detect_encoding(saved)
    if saved.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        return f"\ufeff{content}".encode(f"{encoding}-be")
    return content.encode(encoding)
