"""With the switch on, no process of Kith's so much as tries to reach another computer.

Everything runs under strace in a network namespace that has only loopback, with a resolver
address of its own there. The same run with the switch off shows that the trace sees attempts.
"""

import json
import re
import shutil
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path

import pytest

_DESTINATION = re.compile(r'sin6?_port=htons\((\d+)\).*?"([0-9a-f.:]+)"')


@pytest.fixture
def traced(home, starter, sandbox, tmp_path):
    if not (shutil.which("strace") and shutil.which("bwrap")):
        pytest.skip("needs strace and bubblewrap")
    resolver, trace = tmp_path / "resolv.conf", tmp_path / "trace"
    resolver.write_text("nameserver 127.0.0.53\noptions attempts:1\n")

    def run(local_only):
        command = [
            *("bwrap", "--dev-bind", "/", "/", "--unshare-net", "--tmpfs", "/run"),
            *("--ro-bind", resolver, Path("/etc/resolv.conf").resolve()),
            *("--setenv", "HF_ENDPOINT", "https://hub.example", "--die-with-parent"),
            *("strace", "-f", "-qq", "--seccomp-bpf", "-s0", "-o", trace),
            "--trace=connect,sendto,sendmsg,sendmmsg,execve",
            *(sys.executable, "-m", "tests.safety.exercise", local_only),
        ]
        done = subprocess.run(
            command, capture_output=True, text=True, cwd=Path(__file__).parents[2]
        )
        assert done.returncode == 0, done.stderr
        lines = trace.read_text().splitlines()
        aimed = {(found[2], int(found[1])) for found in map(_DESTINATION.search, lines) if found}
        assert aimed, "the trace did not even see the local connections"
        assert sum("bwrap" in line and "execve" in line for line in lines), "nor the children"
        elsewhere = {
            (host, port) for host, port in aimed if port == 53 or not ip_address(host).is_loopback
        }
        return json.loads(done.stdout), elsewhere

    return run


def test_with_the_switch_on_nothing_is_tried_and_local_work_goes_on(traced):
    outcomes, elsewhere = traced("true")

    assert elsewhere == set()
    assert outcomes["local"] == "done"
    assert outcomes["tools"] == ["refused"] * 4 + ["done"] * 3
    assert outcomes["remote"]["error"] == "blocked"


def test_with_the_switch_off_the_trace_sees_the_attempts(traced):
    outcomes, elsewhere = traced("false")

    assert elsewhere == {("127.0.0.53", 53)}
    assert outcomes["tools"] == ["failed"] * 3 + ["done"] * 4
