"""The manual that Help shows is the user's part of docs/, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from kith.features.help.manual import manual, passages

DOCS = Path(__file__).parents[3] / "docs"


def test_every_page_but_the_developers_is_listed(kith):
    listed = {page["name"] for page in kith.get("/api/help/pages")}

    assert {page.stem for page in DOCS.glob("*.md")} - listed == {"architecture", "performance"}
    assert "Working on it" not in [section.title for section in manual()["web-app"].sections]
    assert kith.http.get("/api/help/pages/architecture").status_code == 404


def test_every_link_leads_to_a_section_that_is_shown():
    pages = manual().values()
    places = {
        f"/help/{p.name}{end}" for p in pages for s in p.sections for end in ("", f"#{s.anchor}")
    }
    text = "\n".join(section.text for page in pages for section in page.sections)
    links = set(re.findall(r"\]\((?!https?:)([^)]+)\)", text))

    assert "/help/safety#privacy" in links
    assert links - places == set()


def test_passages_are_whole_lines_with_their_headings_and_code():
    text = "Run:\n\n```sh\nkith\n```\n\n- one\n\n| A | B | C |\n|---|---|---|\n| 1 | | 3 |"

    assert list(passages(text)) == ["Run: `kith`", "one", "A: 1; C: 3"]


@pytest.mark.parametrize(
    ("typed", "first"),
    [("time zo", ["/settings/general#timezone"]), ('zebra" OR (*', []), ("***", []), ("", [])],
)
def test_search_takes_an_unfinished_word_and_no_syntax(kith, typed, first):
    assert [topic["link"] for topic in kith.get("/api/help/search", q=typed)][:1] == first
