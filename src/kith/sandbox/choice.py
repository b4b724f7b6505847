"""Which sandbox works on this computer, or how to get one."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kith.core.errors import KithError
from kith.sandbox import bubblewrap, docker, seatbelt
from kith.sandbox.launch import MB, Language, Launch, Limits, View

APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_PROBE = Limits(seconds=20, memory=256 * MB)
_INSTALLERS = {
    "debian": "apt install",
    "fedora": "dnf install",
    "arch": "pacman -S",
    "suse": "zypper install",
    "alpine": "apk add bash",
}


class NoSandbox(KithError):
    code = "no_sandbox"


@dataclass(frozen=True)
class Sandbox:
    name: str
    program: str
    _launch: Callable[[str, View, Language, str, Limits], Launch]

    def launch(self, view: View, language: Language, text: str, limits: Limits) -> Launch:
        return self._launch(self.program, view, language, text, limits)


def sandbox() -> Sandbox:
    """Raises NoSandbox. This may start a program.

    One that has worked is never given up, so a call that was judged as contained stays so.
    A failure is not remembered, so one that is installed or repaired later is noticed.
    """
    return _first_that_works(os.environ.get("PATH", os.defpath))


def has_sandbox() -> bool:
    with suppress(NoSandbox):
        return bool(sandbox())
    return False


@cache
def _first_that_works(search_path: str) -> Sandbox:
    native = {
        "linux": [("bubblewrap", "bwrap", bubblewrap.launch)],
        "darwin": [("the macOS sandbox", "/usr/bin/sandbox-exec", seatbelt.launch)],
    }
    faults = {}
    for name, command, launch in [
        *native.get(sys.platform, []),
        ("Docker", "docker", docker.launch),
    ]:
        if program := shutil.which(command, path=search_path):
            try:
                return _tried(Sandbox(name, program, launch))
            except (KithError, OSError, subprocess.SubprocessError) as error:
                faults[name] = str(error).rstrip(".")
    why = "".join(f", and {name} does not work ({fault})" for name, fault in faults.items())
    raise NoSandbox(f"There is no sandbox on this computer{why}. {_fix('bubblewrap' in faults)}")


def _tried(candidate: Sandbox) -> Sandbox:
    if candidate.name == "Docker":
        docker.check_is_local(candidate.program)
    launch = candidate.launch(View(), "shell", "echo works", _PROBE)
    try:
        done = subprocess.run(
            launch.arguments,
            input=launch.feed,
            env=launch.environment,
            cwd=launch.folder,
            capture_output=True,
            timeout=_PROBE.seconds,
        )
    finally:
        if launch.afterwards:
            subprocess.run(launch.afterwards, capture_output=True, timeout=_PROBE.seconds)
    if done.stdout.strip() != b"works":
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise KithError(said[:200] or f"exit code {done.returncode}")
    return candidate


def _fix(bubblewrap_fails: bool) -> str:
    with_docker = f"start Docker and run: docker pull {docker.IMAGE}"
    if platform.system() != "Linux":
        return f"Install Docker Desktop, then {with_docker}"
    if not bubblewrap_fails:
        return f"Install bubblewrap with: {_install_command()}"
    if APPARMOR_SWITCH.exists() and APPARMOR_SWITCH.read_text().strip() == "1":
        return (
            "Let AppArmor allow bubblewrap with: sudo apt install apparmor-profiles && sudo cp "
            "/usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && "
            "sudo systemctl reload apparmor"
        )
    return f"Allow user namespaces (sysctl user.max_user_namespaces), or {with_docker}"


def _install_command() -> str:
    family = []
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        family = [release["ID"], *release.get("ID_LIKE", "").split()]
    known = (f"sudo {_INSTALLERS[name]} bubblewrap" for name in family if name in _INSTALLERS)
    return next(known, "your system's package manager")
