"""What is to be run, what it may see, and how much it may use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

MB = 2**20
MOST_PROCESSES = 256
MOST_OUTPUT = 20 * MB
LARGEST_FILE = 1024 * MB
SCRATCH_SIZE = 512 * MB

SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
HOMEBREW = "/opt/homebrew"

Access = Literal["write", "read", "hidden"]
Language = Literal["python", "node", "shell"]
INTERPRETERS: Mapping[Language, tuple[str, str]] = {
    "python": ("python3", "-c"),
    "node": ("node", "-e"),
    "shell": ("bash", "-c"),
}


@dataclass(frozen=True)
class Limits:
    seconds: int
    memory: int  # in bytes, for all of its processes together


@dataclass(frozen=True)
class View:
    """What a sandbox shows besides the system's folders. The deepest path that applies decides."""

    workspace: Path | None = None
    paths: Mapping[Path, Access] = field(default_factory=dict)
    programs: Sequence[Path] = ()  # folders to put first on PATH

    def outermost_first(self) -> list[tuple[Path, Access]]:
        return sorted(self.paths.items(), key=lambda item: item[0].parts)

    def environment(self, scratch: str, system_path: str) -> dict[str, str]:
        path = ":".join([*map(str, self.programs), system_path])
        plain = {"LANG": "C.UTF-8", "TERM": "dumb", "PYTHONUNBUFFERED": "1"}
        plain["PYTHONDONTWRITEBYTECODE"] = "1"  # or every run would report a change to __pycache__
        return {"PATH": path, "HOME": scratch, "TMPDIR": scratch, **plain}


@dataclass(frozen=True)
class Launch:
    arguments: Sequence[str] | str  # one string is for the shell of Windows
    environment: Mapping[str, str]
    folder: Path | None = None
    feed: bytes = b""  # for the sandbox's own program, which reads it to the end
    largest_file: int | None = None
    afterwards: Sequence[str] = ()  # run when it is over, even if Kith no longer is
    sudo: str | None = None  # the sudo program to go through
