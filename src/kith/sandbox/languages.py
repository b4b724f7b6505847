"""Finding Python and Node, which pyenv, uv and nvm install under the home folder."""

import shutil
import sys
from pathlib import Path

from kith.sandbox.launch import HOMEBREW, SYSTEM

# Beside these an installation keeps its settings, which may hold a registry's token.
_PARTS = ("bin", "lib", "lib64", "include")


def installations() -> tuple[list[Path], list[Path]]:
    """What to show read-only, and the folders to put on PATH. Nothing is run to find them.

    A version manager's stand-in for Python gives way to the Python that Kith runs on.
    """
    python = _installed("python3", "lib/python3*/os.py") or Path(sys.base_prefix).resolve()
    node = _installed("node", "include/node")
    roots = [
        root
        for root in (python, node)
        if root and not any(map(root.is_relative_to, (*SYSTEM, HOMEBREW)))
    ]
    user = Path.home().resolve()
    shown = []
    for root in roots:
        if root in (user, user / ".local"):  # the person's own scripts are in this bin too
            shown += [
                *root.glob("bin/node"),
                *root.glob("bin/python3*"),
                *root.glob("lib/python3*"),
            ]
        else:
            shown += [root / part for part in _PARTS if (root / part).is_dir()]
    return shown, [root / "bin" for root in roots]


def _installed(name: str, mark: str) -> Path | None:
    if not (program := shutil.which(name)):
        return None
    root = Path(program).resolve().parent.parent
    return root if any(root.glob(mark)) else None
