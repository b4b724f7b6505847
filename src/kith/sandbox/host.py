"""Running a command outside any sandbox: as the person, or through sudo."""

import os
import re
import shutil
import sys
from pathlib import Path

from kith.core.errors import KithError
from kith.sandbox.launch import Launch

# A key can have any name, so only variables that say where things are get through.
_PASSED = re.compile(
    r"\w*PATH|\w*HOME|\w+_(ROOT|DIR|PREFIX|PROXY)|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR"
    r"|XDG_\w+|\w*DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|SSH_AUTH_SOCK|VIRTUAL_ENV"
    r"|SSL_CERT_FILE|DOCKER_(HOST|CONTEXT)|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|PATHEXT|TE?MP"
    r"|USER(NAME|PROFILE)|HOMEDRIVE|\w*APPDATA|PROGRAM(DATA|FILES.*)",
    re.IGNORECASE,
)
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSW|CREDENTIAL", re.IGNORECASE)
_LOGIN_IN_ADDRESS = re.compile("://[^/]*@")


def environment() -> dict[str, str]:
    passed = {
        name: value
        for name, value in os.environ.items()
        if _PASSED.fullmatch(name)
        and not (_SECRET_NAME.search(name) or _LOGIN_IN_ADDRESS.search(value))
    }
    return passed | {"TERM": "dumb", "PYTHONUNBUFFERED": "1"}


def launch(command: str, folder: Path) -> Launch:
    return Launch(_in_shell(command), environment(), folder)


def launch_as_admin(command: str, folder: Path) -> Launch:
    if sys.platform == "win32" or not (sudo := shutil.which("sudo")):
        raise KithError("This computer has no sudo. Run the command yourself, as an administrator.")
    return Launch(_in_shell(command), environment(), folder, sudo=sudo)


def _in_shell(command: str) -> list[str] | str:
    if sys.platform == "win32":
        return command
    return [shutil.which("bash", path=os.defpath) or "/bin/sh", "-c", command]
