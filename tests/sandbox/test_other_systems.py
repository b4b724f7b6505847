"""What is handed to sandbox-exec and to Docker. Neither is run here."""

import csv
import re
from pathlib import Path

import pytest

from kith.core.errors import KithError
from kith.sandbox import docker, seatbelt
from kith.sandbox.launch import MB, Limits, View

LIMITS = Limits(seconds=10, memory=100 * MB)
ODD = 'a,readonly=false") (allow default'


@pytest.fixture
def view(tmp_path):
    (tmp_path / ".ssh").mkdir()
    paths = {
        tmp_path / ODD / ".env": "hidden",
        tmp_path / ODD: "read",
        tmp_path / ".ssh": "hidden",
        tmp_path: "write",
        Path("/elsewhere/python"): "read",
    }
    return View(tmp_path, paths)


def test_the_macos_profile_takes_paths_as_data_and_lets_the_deepest_decide(view):
    launch = seatbelt.launch("sandbox-exec", view, "shell", "ls", LIMITS)
    _, _, profile, *rest = launch.arguments
    paths = dict(each.split("=", 1) for each in rest[1:-4:2])
    Path(launch.afterwards[-1]).rmdir()

    assert rest[-4:] == ["--", "bash", "-c", "ls"]
    assert "network" not in profile
    assert "(allow default" not in profile
    assert profile.count("(") == profile.count(")")
    used = [Path(paths[name]) for name in dict.fromkeys(re.findall(r'param "(\w+)"', profile))]
    top = view.workspace
    assert used[1:5] == [top, top / ".ssh", top / ODD, top / ODD / ".env"]
    assert str(used[-1]) == launch.environment["TMPDIR"] == launch.afterwards[-1]


def test_docker_gets_only_the_workspace_and_never_the_text_as_an_argument(view):
    launch = docker.launch("docker", view, "python", "print('canary')", LIMITS)
    options = [each.removeprefix("--mount=") for each in launch.arguments if "--mount=" in each]

    top = view.workspace
    assert list(csv.reader(options)) == [
        ["type=bind", f"source={top}", f"target={top}"],
        ["type=tmpfs", f"target={top}/.ssh", "readonly"],
        ["type=bind", f"source={top / ODD}", f"target={top / ODD}", "readonly"],
        ["type=bind", "source=/dev/null", f"target={top / ODD}/.env", "readonly"],
    ]
    assert {"--pull=never", "--network=none", f"--name={launch.afterwards[-1]}"} < {
        *launch.arguments
    }
    assert "canary" not in str(launch.arguments)
    assert launch.feed == b"print('canary')"


def test_a_docker_on_another_computer_is_not_used(tmp_path):
    stand_in = tmp_path / "docker"
    stand_in.write_text("#!/bin/sh\necho ssh://sam@builder.example\n")
    stand_in.chmod(0o755)

    with pytest.raises(KithError, match="this computer"):
        docker.check_is_local(str(stand_in))
