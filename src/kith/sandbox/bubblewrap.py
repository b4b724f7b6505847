"""The sandbox on Linux."""

import platform
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from kith.core.errors import KithError
from kith.sandbox import seccomp
from kith.sandbox.launch import (
    INTERPRETERS,
    LARGEST_FILE,
    SCRATCH_SIZE,
    SYSTEM,
    Language,
    Launch,
    Limits,
    View,
)

SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin"
_FROM_ETC = """
    alternatives ld.so.cache ld.so.conf ld.so.conf.d localtime timezone os-release passwd group
    nsswitch.conf hosts protocols services mime.types magic fonts terminfo ssl/openssl.cnf
    crypto-policies python3* perl R java* texmf ImageMagick* libreoffice matplotlibrc
""".split()  # noqa: SIM905
# The filter arrives on standard input. bubblewrap takes it from 3, and the program gets nothing.
_MOVE_FEED = ("/bin/sh", "-c", 'exec "$@" 3<&0 </dev/null', "sh")


def launch(program: str, view: View, language: Language, text: str, limits: Limits) -> Launch:
    if (machine := platform.machine()) not in seccomp.MACHINES:
        raise KithError(f"Kith has no system call filter for {machine}")
    options = _options(program)
    sized = ("--size", str(SCRATCH_SIZE)) if "--size" in options else ()
    arguments = [
        *(*_MOVE_FEED, program, "--unshare-all", "--unshare-user", "--hostname", "sandbox"),
        *("--die-with-parent", "--new-session", "--cap-drop", "ALL", "--seccomp", "3"),
        *options.intersection(["--disable-userns"]),
        *("--proc", "/proc", "--dev", "/dev", *sized, "--tmpfs", "/dev/shm"),
        *(*sized, "--tmpfs", "/tmp"),
        *_mounts(view),
        *("--chdir", str(view.workspace or "/tmp"), "--", *INTERPRETERS[language], text),
    ]
    environment = view.environment("/tmp", SYSTEM_PATH)
    return Launch(arguments, environment, feed=seccomp.program(machine), largest_file=LARGEST_FILE)


@cache
def _options(program: str) -> frozenset[str]:
    """--size came with bubblewrap 0.7, and --disable-userns with 0.8."""
    return frozenset(subprocess.check_output([program, "--help"], text=True, timeout=10).split())


def _mounts(view: View) -> Iterator[str]:
    for path in (*map(Path, SYSTEM), *(p for name in _FROM_ETC for p in Path("/etc").glob(name))):
        if path.is_symlink() and path.parent == Path("/"):
            yield from ("--symlink", str(path.readlink()), str(path))
        elif path.exists():
            yield from ("--ro-bind", str(path), str(path))

    # Every other tmpfs is closed at the end, since what is written to one takes memory.
    # So is /proc, where root can tune the kernel even with no capability.
    to_close = ["/proc", "/dev", "/"]
    for path, access in view.outermost_first():
        if access != "hidden":
            yield from ("--bind" if access == "write" else "--ro-bind", str(path), str(path))
        elif path.is_dir():
            yield from ("--tmpfs", str(path))
            to_close.append(str(path))
        else:  # the mount allows no devices, so opening it fails
            yield from ("--ro-bind", "/dev/null", str(path))
    for folder in to_close:
        yield from ("--remount-ro", folder)
