"""Keep what is measured off the network."""

import os
import shutil
import subprocess
import sys
from typing import NoReturn

import psutil

from bench import BenchError


def restart_with_only_loopback(args: list[str]) -> NoReturn:
    """Become `python -m bench ARGS` in a new network namespace."""
    if not (shutil.which("unshare") and shutil.which("ip")):
        raise BenchError("This runs only on Linux, with `unshare` and `ip` (util-linux, iproute2).")

    unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    if subprocess.run([*unshare, "true"]).returncode:
        raise BenchError("This needs a network namespace, which was refused. Run this as root.")
    then = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    os.execvp("unshare", [*unshare, *then, sys.executable, "-m", "bench", *args])


def require_only_loopback() -> None:
    if [name for name, link in psutil.net_if_stats().items() if link.isup] != ["lo"]:
        raise BenchError("This may run only where loopback is the one network interface.")
