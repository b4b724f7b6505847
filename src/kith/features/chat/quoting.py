"""Putting anyone's text into Markdown so that it cannot reach out of its place, or load a thing."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

_FENCE = re.compile(r"(?P<indent>\s*+)(?P<marks>`{3,}+(?=[^`]*$)|~{3,})\s*(?P<language>[\w+#-]*)")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])")
# Where HTML, a picture or the definition of a link would begin.
_LOADS = re.compile(r"<(?=[A-Za-z/!?])|!(?=\[)|\](?=:)")
_UNSEEN = "\N{WORD JOINER}"


def quoted(text: str, prose: Callable[[str], str]) -> str:
    """A quotation, whose end also ends whatever the text left open. Code stays exactly as it is."""
    return "\n".join(f"> {line}" if line else ">" for line in _lines(text, prose))


def literal(text: str) -> str:
    """On one line, with no mark that Markdown would act on."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def plain(line: str) -> str:
    """A line as it was typed, with its indentation and its break."""
    indent = "\N{NO-BREAK SPACE}" * (len(line) - len(line.lstrip()))
    return f"{indent}{literal(line)}  " if line.strip() else ""


def formatted(line: str) -> str:
    """A line of Markdown. A backslash would show in `code`, and viewers differ on what is code."""
    return _LOADS.sub(rf"\g<0>{_UNSEEN}", line)


def _lines(text: str, prose: Callable[[str], str]) -> Iterator[str]:
    """Code gets a fence of Kith's own at the margin, which every viewer reads alike."""
    lines = iter(text.splitlines())
    for line in lines:
        if not (opening := _FENCE.match(line)):
            yield prose(line)
            continue
        code = [row.removeprefix(opening["indent"]) for row in _up_to(opening["marks"], lines)]
        fence = "`" + max(["``", *re.findall("`+", "\n".join(code))], key=len)
        yield from (fence + opening["language"], *code, fence)


def _up_to(marks: str, lines: Iterator[str]) -> Iterator[str]:
    def is_code(line: str) -> bool:
        return not line.strip().startswith(marks) or bool(line.strip().strip(marks[0]))

    return takewhile(is_code, lines)
