"""The title that a conversation has from its first moment."""

import textwrap


def title_from(text: str) -> str:
    line = text[:300].partition("\n")[0]
    title = textwrap.shorten(line, 60, placeholder="…")
    return title if len(title) > 20 or title == line else " ".join(line.split())[:60]
