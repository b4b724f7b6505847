"""The main text of an HTML page, as Markdown. For the page reader's process only."""

import re

import trafilatura
from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

MOST_ELEMENTS = 30_000  # past this, looking for the main text takes many seconds
LONG_ENOUGH = 500

_UNSEEN = ("head", "script", "style", "template", "svg", "iframe", "select")
_BLOCKS = (
    *("p", "div", "br", "li", "dt", "dd", "tr", "pre", "blockquote", "section", "article", "nav"),
    *("header", "footer", "h1", "h2", "h3", "h4", "h5", "h6"),
)
_BREAK = "\u2029"  # stands for a line's end while the source's own are still white space
_LINK_TARGET = re.compile(r"\]\([^\s\]]*\)")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def html_text(html: str, url: str) -> tuple[str, str]:
    """The title and the text. A page with little main text, such as a list of links, is whole."""
    parser = HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    try:
        tree = document_fromstring(_CONTROL.sub(" ", html).encode(), parser)
    except etree.ParserError:  # it is empty
        return "", ""
    title, main = tree.findtext(".//title") or "", None
    if tree.xpath("count(//*)") <= MOST_ELEMENTS:
        main = trafilatura.extract(tree, url, output_format="markdown", include_links=True)
    return title, main if main and _is_substantial(main, tree) else _whole(tree, url)


def _is_substantial(main: str, tree: HtmlElement) -> bool:
    """From a list of links, trafilatura can give their words alone, which lead nowhere."""
    links = {" ".join(link.text_content().split()) for link in tree.iter("a")}
    lines = [line.strip("-#* ") for line in _LINK_TARGET.sub("]", main).splitlines()]
    own = sum(len(line) for line in lines if line not in links)
    return own >= max(LONG_ENOUGH, sum(map(len, lines)) // 2)


def _whole(tree: HtmlElement, url: str) -> str:
    tree.resolve_base_href(handle_failures="discard")
    tree.make_links_absolute(url, resolve_base_href=False, handle_failures="discard")
    etree.strip_elements(tree, *_UNSEEN, with_tail=False)
    pieces = []
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        before, after = _marks(element)
        pieces += [before, element.text] if event == "start" else [after, element.tail]
    lines = (" ".join(line.split()) for line in "".join(filter(None, pieces)).split(_BREAK))
    return "\n".join(filter(None, lines))


def _marks(element: HtmlElement) -> tuple[str, str]:
    """What goes before an element's text, and after it."""
    if element.tag == "a" and (target := element.get("href", "")).startswith("http"):
        return ("[", f"]({target})") if element.text_content().strip() else ("", "")
    if element.tag in ("td", "th"):
        return "", " | "
    return (_BREAK, _BREAK) if element.tag in _BLOCKS else ("", "")
