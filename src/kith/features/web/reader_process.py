"""The child process that finds the text in what was downloaded. It connects to nothing."""

import logging
import re
import sys
import warnings
from typing import Any

from w3lib.encoding import html_to_unicode

from kith.core.errors import KithError
from kith.features.web.html_text import html_text
from kith.workers.child import serve

MOST_CHARACTERS = 2_000_000
MOST_MEMORY = 2_000_000_000

_MARKUP = re.compile(r"\s*<(!doctype html|html|head|body)", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")


def start(order: object) -> bool:
    logging.disable()  # the libraries would log addresses and pieces of pages
    warnings.simplefilter("ignore")
    if sys.platform == "linux":
        import resource

        # A small PDF can unpack to gigabytes, and the crash must not put the page on the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    return True


def answer(question: dict[str, Any], data: bytes) -> tuple[str, str]:
    """The title and the text."""
    try:
        title, text = _read(data, question["content_type"], question["url"])
    except KithError:
        raise
    except Exception as error:  # noqa: BLE001  (its text, in the log, could quote the page)
        raise KithError(
            f"The page's text could not be found ({type(error).__name__}). Open it in a browser."
        ) from None

    if len(text) > MOST_CHARACTERS:
        note = f"[Kith reads only a page's first {MOST_CHARACTERS:,} characters.]"
        text = f"{text[:MOST_CHARACTERS]}\n{note}"
    if not (text := _CONTROL.sub("", text)).strip():
        raise KithError(
            "The page has no text; it may need JavaScript, which Kith does not run. "
            "Open it in a browser, or use another source."
        )
    return " ".join(_CONTROL.sub("", title).split())[:150], text


def _read(data: bytes, content_type: str, url: str) -> tuple[str, str]:
    """Servers often call a file by the wrong type or none, so its first bytes count too."""
    kind = content_type.partition(";")[0].strip().lower()
    if data.startswith(b"%PDF-") or (kind == "application/pdf" and b"%PDF-" in data[:1024]):
        from kith.features.web.pdf_text import pdf_text

        return pdf_text(data, MOST_CHARACTERS)

    _, text = html_to_unicode(content_type, data, url=url)
    if kind in ("text/html", "application/xhtml+xml"):
        return html_text(text, url)
    if "\0" in text[:4096]:
        raise KithError(
            "This address is a file that is neither text nor a PDF. Open it in a browser."
        )
    if _MARKUP.match(text) and not kind.startswith("text/"):
        return html_text(text, url)
    return "", text


if __name__ == "__main__":
    serve(start, answer)
