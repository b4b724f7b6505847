"""A command's card, in words for the model."""

import re

from kith.core.cards import Command
from kith.core.tokens import estimate
from kith.sandbox.output import shortened

MOST_FILES = 10
_MET_A_WALL = re.compile(
    "read-only file system|permission denied|resource busy|unreachable|resolve host|"
    "name resolution|EAI_AGAIN|no new privileges",
    re.IGNORECASE,
)
_WALLS = {
    "sandbox": "The sandbox has no network, hides keys, and cannot change .git and the like, or "
    "move a folder that holds them. If that was the cause, host=true asks to run it outside.",
    "host": "sudo does not work here. Only run_as_admin has it, if the person has allowed that.",
}


def report(job: int, card: Command, tokens: int) -> str:
    lines = [card.note] if card.note else []
    if card.state == "running":
        lines.append(
            f"It is still running, as job {job}. To see how it goes, call use_tool with the name "
            f'check_job and the arguments {{"job": {job}}}. stop_job ends it.'
        )
    elif card.state == "exited":
        lines.insert(0, f"Exit code {card.exit_code}.")
        if card.exit_code and card.where in _WALLS and _MET_A_WALL.search(card.output):
            lines.append(_WALLS[card.where])
    if changes := card.changes:
        listed = [f"{file.change} {file.path[-100:]}" for file in changes.files[:MOST_FILES]]
        more = len(changes.files) - len(listed) + changes.more
        lines.append(f"It {', '.join(listed)}{f' and {more} more' if more else ''}.")

    verdict = shortened("\n".join(lines), tokens * 2 // 3)
    output = shortened(card.output.rstrip(), tokens - estimate(verdict) - 2)
    return f"{output or '(no output)'}\n\n{verdict}"
