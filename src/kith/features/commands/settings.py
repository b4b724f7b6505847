"""The limits on a command, and whether sudo may be used."""

from typing import Annotated

from pydantic import Field

from kith.settings.setting import Setting

WAIT = Setting[int](
    key="commands.wait_seconds",
    type=Annotated[int, Field(ge=1, le=3600)],
    default=30,
    title="Wait for a command",
    description="After this many seconds a command goes on in the background.",
    section="Commands",
)
TIME_LIMIT = Setting[int](
    key="commands.time_limit_seconds",
    type=Annotated[int, Field(ge=1, le=7 * 86_400)],
    default=3600,
    title="Longest command",
    description="After this many seconds a command is stopped, in the background too.",
    section="Commands",
)
MEMORY = Setting[int](
    key="commands.memory_mb",
    type=Annotated[int, Field(ge=64, le=2**20)],
    default=2048,
    title="Memory for a command",
    description="A command is stopped when its processes together use more megabytes than this.",
    section="Commands",
)
SUDO = Setting[bool](
    key="commands.sudo",
    type=bool,
    default=False,
    title="Allow sudo",
    description="Kith may ask to run a command as administrator. You type your password each time.",
    section="Commands",
    loosens=lambda old, new: new and not old,
)

SETTINGS = [WAIT, TIME_LIMIT, MEMORY, SUDO]
