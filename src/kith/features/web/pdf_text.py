"""The text of a PDF, page by page. For the page reader's process only."""

from contextlib import closing

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from kith.core.errors import KithError


def pdf_text(data: bytes, enough: int) -> tuple[str, str]:
    """The title, and the pages up to the one that passes `enough` characters."""
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            title, total = document.get_metadata_value("Title"), len(document)
            pages: list[str] = []
            while len(pages) < total and enough >= 0:
                pages.append(_page_text(document[len(pages)]))
                enough -= len(pages[-1])
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise KithError("This PDF is locked with a password. Use an unlocked copy.") from None
        raise KithError("This PDF is damaged. Try again, or use another copy.") from None

    if not any(pages):
        raise KithError(
            "This PDF holds no text, only pictures, as a scan does. Open it in a browser."
        )
    return title, "\n\n".join(
        f"[Page {number} of {total}]\n{text or '(No text.)'}"
        for number, text in enumerate(pages, 1)
    )


def _page_text(page: pypdfium2.PdfPage) -> str:
    with closing(page):
        return str(page.get_textpage().get_text_range()).strip()
