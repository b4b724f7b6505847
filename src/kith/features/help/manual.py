"""The user's manual: each page of docs/ cut into sections, with links that work in the web app."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from markdown_it import MarkdownIt
from pydantic import Field

from kith.core.shape import Shape
from kith.features.help.pages import FOR_DEVELOPERS, installed_pages

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_LOCAL_LINK = re.compile(r"\[([^][]+)]\((?!https?:|/)([^)#]*)(#[^)]*)?\)")


class ManualSection(Shape):
    title: str
    anchor: str
    level: int = Field(description="1 for what stands under the page's title.")
    text: str = Field(description="Markdown, with each paragraph on one line.")


class ManualPage(Shape):
    name: str
    title: str
    sections: list[ManualSection]


@cache
def manual() -> dict[str, ManualPage]:
    files = {file.stem: file for file in installed_pages()}
    pages = {}
    for name, file in files.items():
        text = _linked(_unwrapped(file.read_text("utf-8")), name, files)
        sections = list(_for_users(name, _sections(text)))
        pages[name] = ManualPage(name=name, title=sections[0].title, sections=sections)
    return pages


def passages(text: str) -> Iterator[str]:
    """Each paragraph, list item and table row, as one line. One that ends in : takes its code."""
    tokens = _MARKDOWN.parse(text)
    heads: list[str] = []
    cells: list[str] = []
    for at, token in enumerate(tokens):
        if token.type == "paragraph_open":
            words, after = tokens[at + 1].content, tokens[at + 3 : at + 4]
            code = after[0].content.splitlines() if after and after[0].type == "fence" else []
            yield " ".join([words, ", ".join(f"`{line}`" for line in code[:3] if line)]).strip()
        elif token.type == "table_open":
            heads = []
        elif token.type in ("th_open", "td_open"):
            (heads if token.type == "th_open" else cells).append(tokens[at + 1].content)
        elif token.type == "tr_close" and cells:
            named = [
                f"{h}: {cell}" if h else cell for h, cell in zip(heads, cells, strict=True) if cell
            ]
            yield ": ".join(cells) if len(cells) == 2 else "; ".join(named)
            cells = []


def _unwrapped(text: str) -> str:
    """The web app draws a line break where it finds one."""
    lines = text.splitlines()
    for token in reversed(_MARKDOWN.parse(text)):
        if token.type == "paragraph_open" and token.map:
            start, end = token.map
            rest = (line.lstrip("> ") for line in lines[start + 1 : end])
            lines[start:end] = [" ".join([lines[start], *rest])]
    return "\n".join(lines)


def _linked(text: str, page: str, pages: Collection[str]) -> str:
    """A link to anything that is not in the manual keeps only its words."""

    def relink(link: re.Match[str]) -> str:
        target = link[2].removesuffix(".md") or page
        address = target + (link[3] or "")
        is_shown = target in pages and address not in FOR_DEVELOPERS
        return f"[{link[1]}](/help/{address})" if is_shown else link[1]

    return _LOCAL_LINK.sub(relink, text)


def _sections(text: str) -> Iterator[ManualSection]:
    lines = text.splitlines()
    starts = [t.map[0] for t in _MARKDOWN.parse(text) if t.type == "heading_open" and t.map]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        marks, _, title = lines[start].replace("`", "").partition(" ")
        yield ManualSection(
            title=title,
            anchor=re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"),  # as on GitHub
            level=len(marks),
            text="\n".join(lines[start + 1 : end]).strip(),
        )


def _for_users(page: str, sections: Iterator[ManualSection]) -> Iterator[ManualSection]:
    is_shown = True
    for section in sections:
        if section.level <= 2:
            is_shown = f"{page}#{section.anchor}" not in FOR_DEVELOPERS
        if is_shown:
            yield section
