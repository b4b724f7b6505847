"""Writing a file so that a crash leaves either the old bytes or the new."""

import os
import secrets
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """An existing file keeps its permissions. A new one is open to its owner only."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".kith-{secrets.token_hex(6)}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
