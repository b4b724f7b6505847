"""The files that a message attaches with @path. Each is read as a step, through the gate."""

import asyncio
import os.path
import re
from pathlib import Path

from kith.agent.turn import Turn
from kith.core.entries import Message, Step
from kith.core.errors import TooLarge

MOST = 20
NOTHING_READ = "I couldn't read what you attached, so I can't answer from it."

_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_MENTION = re.compile(
    r"""
    (?<! [^\s(\[,:;，：] ) @
    (?: " (?P<plain> [^"\n]{1,300} ) "
      | “ (?P<curly> [^”\n]{1,300} ) ”
      | (?= (?P<rest> [^\s@] [^\n@]{0,300} ) ) )
    """,
    re.VERBOSE,
)
_LOOKS_LIKE_A_FILE = re.compile(r"[/\\]|\.[A-Za-z]\w*$")
_AFTER_A_NAME = re.compile(r"""(['’]s)?[.,;:!?)\]"'”。，？！]*$""")


async def attach_files(turn: Turn) -> None:
    """Open a step for each, unless the turn is being tried again and has its steps.

    A message that was steered may not have got as far as reading its own.
    """
    text = "\n".join(entry.text for entry in turn.task if isinstance(entry, Message))
    if "@" in text and not turn.steps:
        paths = await asyncio.to_thread(lambda: attached_paths(text, turn.places.workspace))
        steps = (entry for entry in turn.task if isinstance(entry, Step))
        read = [
            step.arguments for step in steps if step.origin != "model" and step.status == "done"
        ]
        unread = ({"path": path} for path in paths if {"path": path} not in read)
        await turn.save(*(turn.own_step("attachment", "read_file", each) for each in unread))


def all_unread(turn: Turn) -> bool:
    statuses = {step.status for step in turn.steps if step.origin == "attachment"}
    return bool(statuses) and "done" not in statuses


def attached_paths(text: str, workspace: Path) -> list[str]:
    """Mail addresses, code and @names that are no file are left alone."""
    paths: dict[str, None] = {}
    for count, mention in enumerate(_MENTION.finditer(_CODE.sub(" ", text))):
        if path := mention["plain"] or mention["curly"] or _path_in(mention["rest"], workspace):
            paths[path] = None
        if count >= 50 * MOST:
            break
    if len(paths) > MOST:
        raise TooLarge(
            f"This message attaches {len(paths)} files with @, and the most is {MOST}. "
            "Attach fewer, or put code between ``` marks."
        )
    return list(paths)


def _path_in(rest: str, workspace: Path) -> str | None:
    """A name may hold spaces, so the longest run of words that is a file wins."""
    ends = [word.end() for word in re.finditer(r"\S+", rest)][:8]
    for end in reversed(ends):
        for name in (rest[:end], _AFTER_A_NAME.sub("", rest[:end], count=1)):
            if os.path.isfile(workspace / name):  # noqa: PTH113  (it is False for any bad name)
                return name
    word = _AFTER_A_NAME.sub("", rest[: ends[0]], count=1)
    is_folder = bool(word) and os.path.isdir(workspace / word)  # noqa: PTH112
    return word if is_folder or _LOOKS_LIKE_A_FILE.search(word) else None
