"""Running commands through the real app, as whoever runs the tests and as an ordinary account."""

import os
import secrets
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

import kith as package
from tests.features.commands import account
from tests.harness import kith as harness
from tests.harness.model import call

# The password is "correct horse staple".
HASH = "$6$kithtest$cuVKnT5eqHarbj2NOOdUCddeON.py2jbmpdkaI6x4roPw/hSCh4NXUsie1c3POdw8e2SeVfmxJ126R5MtsGlW1"  # noqa: E501


@pytest.fixture(autouse=True)
def _bubblewrap_only(tmp_path, monkeypatch):
    """A stand-in comes first on PATH, so that no test can reach this computer's Docker."""
    if not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap")
    (folder := tmp_path / "no-docker").mkdir()
    (folder / "docker").write_text("#!/bin/sh\nexit 1\n")
    (folder / "docker").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")


@pytest.fixture
def as_ordinary(home, model, tmp_path, monkeypatch):
    """Starts Kith under an account of the test's own, with the test's own sudo rules."""
    if os.geteuid() != 0 or not shutil.which("sudo"):
        pytest.skip("needs root and sudo, to make an account in a private mount namespace")

    @contextmanager
    def start(rule="ALL"):
        etc = tmp_path / "etc"
        for name, text in {
            "passwd": f"root:x:0:0::/root:/bin/sh\nsam:x:{account.ID}:{account.ID}::{home.user}:\n",
            "group": f"root:x:0:\nsam:x:{account.ID}:\n",
            "shadow": f"root:*:20000::::::\nsam:{HASH}:20000::::::\n",
            "sudoers": "Defaults !syslog, !fqdn, use_pty, timestamp_type=global\n"
            f"sam ALL=(ALL) {rule}\n",
            "nsswitch.conf": "passwd: files\ngroup: files\nshadow: files\nhosts: files\n",
            "pam.d/sudo": "auth required pam_unix.so nodelay\naccount required pam_unix.so\n"
            "session required pam_permit.so\n",
        }.items():
            (etc / name).parent.mkdir(parents=True, exist_ok=True)
            (etc / name).write_text(text)
        os.chown(tmp_path, account.ID, account.ID)
        hand_over(home.user, account.ID)

        code = Path(package.__file__).parents[1]
        reachable = [str(Path(p).resolve()) for p in (tmp_path, sys.prefix, sys.base_prefix, code)]
        become = [sys.executable, account.__file__, str(etc), *reachable, "--"]
        monkeypatch.setattr(harness, "COMMAND", [*become, *harness.COMMAND])
        with home.process() as kith:
            kith.use(model)
            yield kith

    return start


@pytest.fixture(params=["own account", "ordinary account"])
def either(request):
    if request.param == "own account":
        yield request.getfixturevalue("kith")
    else:
        with request.getfixturevalue("as_ordinary")() as kith:
            yield kith


def hand_over(folder, owner):
    for path in (folder, *folder.rglob("*")):
        os.lchown(path, owner, -1)


@pytest.fixture
def run(home, model, tmp_path):
    """Has the model call a tool, says yes, and gives the finished step."""

    def run(kith, command=None, *, tool="run_command", conversation=None, **arguments):
        hand_over(home.user, tmp_path.stat().st_uid)
        model.say(call(tool, **arguments, **({} if command is None else {"command": command})))
        [step] = kith.ask("Go on.", conversation, answers=["once"]).steps
        return step

    return run


class Sleeper:
    """A `sleep` that can be told from every other on this computer."""

    def __init__(self):
        self._seconds = f"90.{secrets.randbelow(10**9)}"

    def __str__(self):
        return f"sleep {self._seconds}"

    def count(self):
        lines = (process.info["cmdline"] for process in psutil.process_iter(["cmdline"]))
        return sum(line == ["sleep", self._seconds] for line in lines)

    @property
    def escaping(self):
        """Starts two that leave the process group and lose their parents, and waits for them."""
        leave = f"(setsid bash -c 'trap \"\" TERM HUP; echo up; exec {self}' &) | head -1;"
        return leave * 2


@pytest.fixture
def sleeper():
    return Sleeper()
