"""Run a program as an ordinary account, which exists only in a mount namespace of its own.

As root: python account.py ETC REACHABLE... -- ARGUMENTS. What ETC holds covers its namesakes in
/etc. Each REACHABLE folder stays so, even under one that only root may enter.
"""

import ctypes
import os
import sys
from pathlib import Path

ID = 61234
NEW_MOUNTS, BIND, RECURSIVE, PRIVATE = 0x20000, 0x1000, 0x4000, 0x40000


def main():
    libc = ctypes.CDLL(None, use_errno=True)

    def mount(source, target, kind=None, flags=0):
        options = b"mode=755" if kind else None
        if libc.mount(os.fsencode(source), os.fsencode(target), kind, flags, options):
            raise OSError(ctypes.get_errno(), f"cannot mount on {target}")

    split = sys.argv.index("--")
    etc, *reachable = map(Path, sys.argv[1:split])
    if libc.unshare(NEW_MOUNTS):
        raise OSError(ctypes.get_errno(), "cannot make a mount namespace")
    mount("none", "/", flags=RECURSIVE | PRIVATE)

    for entry in etc.iterdir():
        mount(entry, Path("/etc", entry.name), flags=BIND)
    for folder in filter(os.path.isdir, ("/run", "/var/lib/sudo")):
        mount("tmpfs", folder, b"tmpfs")
    for folder, opened in [(each, os.open(each, os.O_PATH)) for each in sorted(reachable)]:
        for above in reversed(folder.parents):
            if above.exists() and not above.stat().st_mode & 1:
                mount("tmpfs", above, b"tmpfs")
        if not folder.exists():
            folder.mkdir(parents=True)
            mount(f"/proc/self/fd/{opened}", folder, flags=BIND)

    os.setgroups([])
    os.setgid(ID)
    os.setuid(ID)
    os.chdir("/")
    os.execv(sys.argv[split + 1], sys.argv[split + 1 :])


if __name__ == "__main__":
    main()
