"""The sandbox where there is only Docker. The programs are those of its image."""

import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from kith.core.errors import KithError
from kith.sandbox import host
from kith.sandbox.launch import (
    INTERPRETERS,
    LARGEST_FILE,
    MOST_PROCESSES,
    SCRATCH_SIZE,
    Language,
    Launch,
    Limits,
    View,
)

IMAGE = "node:lts"  # Debian, with Node, Python, git and a compiler


def check_is_local(program: str) -> None:
    """Docker can be set to use another computer, to which a command must not go."""
    question = [program, "context", "inspect", "--format", "{{.Endpoints.docker.Host}}"]
    address = subprocess.run(question, capture_output=True, text=True, timeout=10).stdout
    if not address.startswith(("unix://", "npipe://")):
        raise KithError("it is not set to run on this computer")


def launch(program: str, view: View, language: Language, text: str, limits: Limits) -> Launch:
    name = f"kith-{secrets.token_hex(8)}"
    user = "1000:1000" if sys.platform == "win32" else f"{os.getuid()}:{os.getgid()}"
    arguments = [
        *(program, "run", "--rm", "--interactive", "--init", f"--name={name}", "--pull=never"),
        *("--network=none", "--read-only", "--cap-drop=ALL", "--security-opt=no-new-privileges"),
        *(f"--user={user}", "--log-driver=none", f"--tmpfs=/tmp:exec,size={SCRATCH_SIZE}"),
        *(f"--memory={limits.memory}", f"--memory-swap={limits.memory}"),
        *(f"--pids-limit={MOST_PROCESSES}", f"--ulimit=fsize={LARGEST_FILE}"),
        *("--env=HOME=/tmp", "--env=LANG=C.UTF-8", "--env=PYTHONUNBUFFERED=1"),
        *(_mounts(view, view.workspace) if view.workspace else ["--workdir=/tmp"]),
        # Docker stores a container's arguments on disk, so the text goes in by a pipe.
        *(IMAGE, "sh", "-c", 'exec "$@" "$(cat)" </dev/null', "sh", *INTERPRETERS[language]),
    ]
    # Ending Docker's client leaves the container running.
    remove = [program, "rm", "--force", name]
    return Launch(arguments, host.environment(), feed=text.encode(), afterwards=remove)


def _mounts(view: View, workspace: Path) -> Iterator[str]:
    top = PurePosixPath("/workspace" if sys.platform == "win32" else workspace)
    yield f"--workdir={top}"
    for path, access in view.outermost_first():
        if not path.is_relative_to(workspace):
            continue
        if access != "hidden":
            fields = ["type=bind", f"source={path}"]
        else:
            fields = ["type=tmpfs"] if path.is_dir() else ["type=bind", "source=/dev/null"]
        fields.append(f"target={top / path.relative_to(workspace).as_posix()}")
        if access != "write":
            fields.append("readonly")
        # Docker reads this option as a line of CSV.
        yield "--mount=" + ",".join('"' + field.replace('"', '""') + '"' for field in fields)
