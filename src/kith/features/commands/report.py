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
# These only choose a hint. Each habit seems to succeed, and does not do what it usually does.
_HABITS = {
    r"(?<![&>|])&\s*($|[^&>\d-])|\bnohup\b": "What a command starts with & ends when the command "
    "does. Run it without &, and it becomes a job.",
    r"(^|[\s=>:\"'])(~|\$HOME|/tmp)(/|\s|$)": "In the sandbox, ~ and /tmp are an empty folder that "
    "is gone after each command. Use paths in the workspace.",
}
_UNREACHABLE = "If it is a server, nothing else can reach it. That needs host=true."


def report(job: int, card: Command, tokens: int) -> str:
    lines = [card.note] if card.note else []
    if card.state == "running":
        lines.append(
            f"It is still running, as job {job}. To see how it goes, call use_tool with the name "
            f'check_job and the arguments {{"job": {job}}}. stop_job ends it.'
        )
        lines += [_UNREACHABLE] if card.where == "sandbox" else []
    elif card.state == "exited":
        lines.insert(0, f"Exit code {card.exit_code}.")
        if card.where in _WALLS and _MET_A_WALL.search(card.output):
            lines.append(_WALLS[card.where])
    if card.state == "exited" and card.where == "sandbox":
        lines += [hint for habit, hint in _HABITS.items() if re.search(habit, card.text)]
    if changes := card.changes:
        listed = [f"{file.change} {file.path[-100:]}" for file in changes.files[:MOST_FILES]]
        more = len(changes.files) - len(listed) + changes.more
        lines.append(f"It {', '.join(listed)}{f' and {more} more' if more else ''}.")

    verdict = shortened("\n".join(lines), tokens * 2 // 3)
    output = shortened(card.output.rstrip(), tokens - estimate(verdict) - 2)
    return f"{output or '(no output)'}\n\n{verdict}"
