"""Which pages of docs/ are the user's manual. The wheel's build runs this file by itself."""

from pathlib import Path

# Pages, and sections of pages, on building Kith and not on using it.
FOR_DEVELOPERS = (
    "architecture",
    "performance",
    "install#changing-dependencies",
    "install#checks",
    "web-app#working-on-it",
)


def user_pages(docs: Path) -> list[Path]:
    return [page for page in sorted(docs.glob("*.md")) if page.stem not in FOR_DEVELOPERS]


def installed_pages() -> list[Path]:
    """A wheel carries them here. A checkout has them at its root."""
    here = Path(__file__).parent
    return user_pages(here / "docs") or user_pages(here.parents[3] / "docs")
