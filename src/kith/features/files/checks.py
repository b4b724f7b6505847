"""Whether the workspace can be used."""

import os
from pathlib import Path

from kith.agent.parts import Checkup
from kith.core.errors import KithError
from kith.settings.general import WORKSPACE


async def workspace(checkup: Checkup) -> str:
    folder = Path(checkup.config.get(WORKSPACE))
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not os.access(nearest, os.R_OK | os.W_OK):
        raise KithError(
            f"Kith may not write to {nearest}. Pick another folder with: "
            "kith config set workspace FOLDER"
        )
    state = "can be read and written" if nearest == folder else "will be made when it is needed"
    return f"{folder} {state}."


CHECKS = [workspace]
