"""The parent of one program. When the program ends or Kith goes away, it ends all that is left.

It is run as a script, under sudo too, so it needs nothing beyond the standard library. Its order
is one line on standard input, and the end of that input means stop: the pipe closes however Kith
ends, and no permission is needed to close it.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

READY = b"<kith is ready>"
CANNOT_START = 127
SPARE_THREADS = 4096
_SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 36, 38  # from linux/prctl.h


def main() -> int:
    os.write(1, READY)
    if not (line := sys.stdin.buffer.readline()):
        return CANNOT_START
    order = json.loads(line)
    try:
        _restrict(order["largest_file"], order["privileged"])
        child = subprocess.Popen(
            order["arguments"],
            cwd=order["folder"],
            stdin=subprocess.PIPE if order["feed"] else subprocess.DEVNULL,
            start_new_session=True,
            shell=isinstance(order["arguments"], str),
        )
    except OSError as error:
        print(f"The program could not be started: {error}", flush=True)
        return CANNOT_START

    signal.signal(signal.SIGTERM, lambda *_: _kill(child.pid))
    threading.Thread(target=_kill_when_kith_is_gone, args=[child.pid], daemon=True).start()
    if child.stdin:
        with suppress(OSError), child.stdin:
            child.stdin.write(bytes.fromhex(order["feed"]))
    code = _wait(child)
    _kill_what_is_left(child.pid)
    if order["afterwards"]:
        quiet = subprocess.DEVNULL
        subprocess.run(order["afterwards"], stdin=quiet, stdout=quiet, stderr=quiet)
    return code if code >= 0 else 128 - code  # as a shell reports a signal


def _restrict(largest_file: int | None, privileged: bool) -> None:
    """All of this is inherited."""
    if sys.platform == "win32":
        return
    import resource

    def lower(limit: int, to: int) -> None:
        if not 0 <= resource.getrlimit(limit)[1] < to:
            resource.setrlimit(limit, (to, to))

    lower(resource.RLIMIT_CORE, 0)
    if largest_file:
        lower(resource.RLIMIT_FSIZE, largest_file)
    if sys.platform != "linux":
        return
    import ctypes

    prctl = ctypes.CDLL(None, use_errno=True).prctl
    for option in [_SET_CHILD_SUBREAPER] + ([] if privileged else [_SET_NO_NEW_PRIVS]):
        if prctl(option, *map(ctypes.c_ulong, (1, 0, 0, 0))):
            raise OSError(ctypes.get_errno(), "prctl failed")
    if not privileged:
        # Kith counts processes and memory only so often. These two hold in between. The kernel's
        # count is of all the account's threads, so it starts from those that exist.
        threads = int(_read("/proc/loadavg").split()[3].partition(b"/")[2])
        lower(resource.RLIMIT_NPROC, threads + SPARE_THREADS)
        os.write(os.open("/proc/self/oom_score_adj", os.O_WRONLY), b"1000")


def _wait(child: "subprocess.Popen[bytes]") -> int:
    if sys.platform == "win32":
        return child.wait()
    while (ended := os.wait())[0] != child.pid:  # orphans end up here too
        pass
    return os.waitstatus_to_exitcode(ended[1])


def _kill_when_kith_is_gone(leader: int) -> None:
    while os.read(0, 1024):
        pass
    _kill(leader)


def _kill(leader: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _kill_what_is_left(leader: int) -> None:
    """On Linux every orphan becomes our child, whatever session it has moved to."""
    if sys.platform != "win32":
        _kill(leader)
    if sys.platform == "linux":
        with suppress(ChildProcessError):
            while True:
                if not os.waitpid(-1, os.WNOHANG)[0]:
                    _kill_children()
                    os.wait()


def _kill_children() -> None:
    for pid in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
        with suppress(OSError, IndexError):
            if int(_read(f"/proc/{pid}/stat").rpartition(b")")[2].split()[1]) == os.getpid():
                os.kill(int(pid), signal.SIGKILL)


def _read(path: str) -> bytes:
    with open(path, "rb") as file:  # noqa: PTH123  (importing pathlib would slow every command)
        return file.read()


if __name__ == "__main__":
    os._exit(main())
