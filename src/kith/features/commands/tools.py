"""Running a command or some code, and looking after the jobs that long ones become."""

import asyncio
from typing import TYPE_CHECKING, Literal

from kith.agent.tool import Preview, Result, tool
from kith.agent.turn import Turn
from kith.agent.undoing import put_files_back
from kith.core.audience import Effect
from kith.core.cards import Command
from kith.core.errors import KithError, TooLarge
from kith.features.commands.settings import SUDO
from kith.gate.places import Places

if TYPE_CHECKING:
    from kith.features.commands.running import Jobs

Language = Literal["python", "node", "shell"]
LONGEST = 100_000  # in bytes. Linux takes no single argument over 128 kB
HOST_OUTPUT = "a command outside the sandbox"


def _jobs(turn: Turn) -> "Jobs":
    from kith.features.commands.running import Jobs

    return turn.space.kept(Jobs)


def _runnable(text: str) -> str:
    if not text.strip() or "\0" in text:
        raise KithError("There is nothing to run, or it holds a NUL character. Write it again.")
    if len(text.encode()) > LONGEST:
        raise TooLarge(f"That is longer than {LONGEST:,} bytes. Write it to a file, and run that.")
    return text


def _effect(places: Places, command: str, host: bool, reason: str) -> Effect:
    from kith.sandbox.choice import has_sandbox

    return Effect.CONTAINED if not host and has_sandbox() else Effect.REACH


def _command(turn: Turn, command: str, host: bool, reason: str) -> Command:
    """It runs where the gate judged that it would, whatever has changed since."""
    assert turn.step.decision
    contained = turn.step.decision.effect is Effect.CONTAINED
    return Command(
        text=_runnable(command),
        where="sandbox" if contained else "host" if host else "no_sandbox",
        folder=str(turn.places.workspace),
        why=reason[:500],
    )


async def _preview_command(turn: Turn, command: str, host: bool, reason: str) -> Preview:
    card = _command(turn, command, host, reason)
    place = {"sandbox": "in the sandbox", "host": "outside the sandbox"}
    return Preview(f"Run this command {place.get(card.where, 'with no sandbox')}?", card)


@tool(
    effect=_effect,
    label="Run a command",
    about="In a sandbox that holds only your workspace. Without one, it always asks.",
    title="Run {command}",
    preview=_preview_command,
    source=HOST_OUTPUT,
    undo=put_files_back,
    runs_programs=True,
)
async def run_command(turn: Turn, command: str, host: bool = False, reason: str = "") -> Result:
    """Run a shell command in the workspace, with no network. `host` leaves the sandbox."""
    return await _jobs(turn).run(turn, _command(turn, command, host, reason))


def _as_admin(turn: Turn, command: str, reason: str) -> Command:
    return _command(turn, command, True, reason).model_copy(update={"where": "sudo"})


async def _preview_admin(turn: Turn, command: str, reason: str) -> Preview:
    card = _as_admin(turn, command, reason)
    return Preview("Run this command as administrator?", card, secret="Your password for sudo")


@tool(
    effect=Effect.CRITICAL,
    label="Run a command as administrator",
    about="Through sudo, with your password each time. This also switches “Allow sudo”.",
    title="Run as administrator: {command}",
    preview=_preview_admin,
    source=HOST_OUTPUT,
    undo=put_files_back,
    runs_programs=True,
    needs=SUDO,
)
async def run_as_admin(turn: Turn, command: str, reason: str) -> Result:
    """Run a shell command as root, outside the sandbox. Do not put sudo in it."""
    return await _jobs(turn).run(turn, _as_admin(turn, command, reason))


async def _preview_code(turn: Turn, language: Language, code: str) -> Preview:
    from kith.sandbox.choice import sandbox

    await asyncio.to_thread(sandbox)  # nobody is asked about what cannot run
    return Preview("Run this code, away from your files?", _code(language, code))


def _code(language: Language, code: str) -> Command:
    return Command(text=_runnable(code), language=language, where="throwaway")


@tool(
    effect=Effect.CONTAINED,
    label="Run code",
    about="Python, Node or shell, in a sandbox with no network and none of your files.",
    title="Run {language} code",
    preview=_preview_code,
    runs_programs=True,
)
async def run_code(turn: Turn, language: Language, code: str) -> Result:
    """Run a short program and get what it prints. It has no files and no network."""
    return await _jobs(turn).run(turn, _code(language, code))


@tool(
    effect=Effect.LOOK,
    label="Check on a job",
    about="Reads what a command in the background has printed.",
    title="Check on job {job}",
)
async def check_job(turn: Turn, job: int) -> Result:
    """Get the output of a background job. Waits a little for it to end."""
    return await _jobs(turn).check(turn, job)


@tool(
    effect=Effect.NOTE,
    label="Stop a job",
    about="Ends a command in the background that the same conversation began.",
    title="Stop job {job}",
)
async def stop_job(turn: Turn, job: int) -> Result:
    """Stop a background job."""
    return await _jobs(turn).check(turn, job, stop=True)


TOOLS = [run_command, run_as_admin, run_code, check_job, stop_job]
