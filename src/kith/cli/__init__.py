"""The `kith` command. Each module imports what is slow only inside the command that needs it."""

import atexit
import gc
import io
import sys
from typing import NoReturn

import typer

from kith.cli import (
    config,
    doctor,
    history,
    job,
    model,
    project,
    run,
    safety,
    start,
    talk,
    token,
    tools,
    trial,
    usage,
)
from kith.cli.output import runnable, tell
from kith.core.errors import KithError, Unexpected

model.COMMANDS.command("test")(trial.try_model)
GROUPS = (
    *(group.COMMANDS for group in (model, config, token, history, tools, job, project)),
    *(safety.RULES, safety.PIN),
)
COMMANDS = (
    *(start.start, talk.ask, talk.chat, doctor.doctor, usage.usage, run.run),
    *(safety.undo, safety.audit, safety.hosts, safety.lock, safety.unlock),
)


def build() -> typer.Typer:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(start.open_kith)
    for command in COMMANDS:
        app.command()(command)
    for group in GROUPS:
        app.add_typer(group)
    return app


def main() -> NoReturn:
    """A failure is one line on standard error, and never a traceback."""
    # Collecting garbage while importing, and again while exiting, is a third of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(build()(_arguments(), prog_name="kith", standalone_mode=False))
    except KithError as error:
        _fail(str(error), 1)
    except typer.TyperException as error:
        # Typer hands on pydantic's words, which name the exception and may lack a full stop.
        fault = error.format_message().replace(": Value error, ", ": ", 1)
        stop = "" if fault.endswith((".", "?", "?)")) else "."
        _fail(f"{fault}{stop} See: kith --help", 2)
    except (typer.Abort, KeyboardInterrupt, EOFError):
        _fail("Interrupted.", 130)
    except OSError as error:
        _fail(f"{error.strerror}: {error.filename}" if error.filename else str(error), 1)
    except Exception as error:  # noqa: BLE001
        _fail(str(Unexpected(error, _keep_traceback())), 1)


def _arguments() -> list[str]:
    """`kith help model` and a bare `kith model` both ask what there is."""
    given = sys.argv[1:]
    if given[:1] == ["help"]:
        return [*given[1:], "--help"]
    is_bare_group = any(given == [group.info.name] for group in GROUPS)
    return [*given, "--help"] if is_bare_group else given


def _fail(message: str, code: int) -> NoReturn:
    tell(f"kith: {runnable(' '.join(message.split()))}")
    sys.exit(code)


def _keep_traceback() -> str:
    import tempfile
    import traceback

    with tempfile.NamedTemporaryFile("w", prefix="kith-", suffix=".log", delete=False) as log:
        traceback.print_exc(file=log)
    return log.name
