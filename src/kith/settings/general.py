"""The settings that Kith's mechanisms read. A feature declares its own in its `settings.py`."""

import ipaddress
import operator
from pathlib import Path
from typing import Annotated, Literal, get_args
from urllib.parse import urlsplit

from pydantic import Field

from kith.settings.setting import Setting
from kith.store.home import Home

Mode = Literal["ask", "edits", "auto"]
Rule = Literal["allowed", "ask", "off"]


def _zone(name: str, home: Home) -> str:
    import zoneinfo

    if not name:
        import tzlocal

        try:
            return tzlocal.get_localzone_name() or "UTC"
        except (zoneinfo.ZoneInfoNotFoundError, ValueError):
            return "UTC"
    try:
        return zoneinfo.ZoneInfo(name).key
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        typed = "/" + name.lower().replace(" ", "_")
        found = [zone for zone in zoneinfo.available_timezones() if f"/{zone.lower()}" == typed]
        if not found:
            raise ValueError("It should be a time zone name such as Europe/Lisbon") from None
        return found[0]


def _workspace(name: str, home: Home) -> str:
    try:
        folder = Path(name).expanduser()
    except RuntimeError:
        folder = Path()
    if not folder.is_absolute():
        raise ValueError("It should be a full path, such as ~/Kith")
    folder = folder.resolve()
    if folder.is_relative_to(home.path) or home.path.is_relative_to(folder):
        raise ValueError(f"It should not overlap Kith's data folder, {home.path}")
    if folder.is_file():
        raise ValueError("It should be a folder, and this is a file")
    return str(folder)


def _address(name: str, home: Home) -> str:
    try:
        return "127.0.0.1" if name == "localhost" else str(ipaddress.ip_address(name))
    except ValueError:
        raise ValueError("It should be an IP address of this computer, or 0.0.0.0") from None


def _hosts(names: tuple[str, ...], home: Home) -> tuple[str, ...]:
    return tuple(urlsplit(name if "//" in name else f"//{name}").hostname or name for name in names)


NAME = Setting[str](
    key="name",
    type=Annotated[str, Field(max_length=60)],
    default="",
    title="Your name",
    description="What Kith calls you.",
    section="You",
    common=True,
)
THEME = Setting[str](
    key="theme",
    type=Literal["night", "day", "system"],
    default="night",
    title="Theme",
    description="How the web app looks.",
    section="You",
    common=True,
    choices={"night": "Night", "day": "Day", "system": "Follow the system"},
)
TIMEZONE = Setting[str](
    key="timezone",
    type=str,
    default="",
    title="Time zone",
    description="The zone in which Kith tells the time. By default it is this computer's.",
    section="You",
    common=True,
    control="timezone",
    check=_zone,
)
WORKSPACE = Setting[str](
    key="workspace",
    type=str,
    default="~/Kith",
    title="Workspace",
    description="The folder that Kith may read without asking.",
    section="Files and approvals",
    common=True,
    folder=True,
    check=_workspace,
    loosens=operator.ne,
)
MODE = Setting[Mode](
    key="approvals.mode",
    type=Mode,
    default="ask",
    title="When Kith asks",
    description="Changes outside the workspace ask in every mode, as does any after a web page.",
    section="Files and approvals",
    common=True,
    choices={
        "ask": "Before every change",
        "edits": "Only outside the workspace",
        "auto": "Only for risky changes",
    },
    loosens=lambda old, new: get_args(Mode).index(new) > get_args(Mode).index(old),
)
TOOL_RULES = Setting[dict[str, Rule]](
    key="tools",
    type=dict[str, Rule],
    default={},
    title="Tools",
    description="Each tool's rule, by its name: allowed, ask or off.",
    section=None,
)
LOCAL_ONLY = Setting[bool](
    key="privacy.local_only",
    type=bool,
    default=False,
    title="Nothing leaves this computer",
    description="Kith connects to no other computer, so there is no web, remote model or download.",
    section="Privacy",
    loosens=operator.gt,
    scope="server",
)
HOST = Setting[str](
    key="server.host",
    type=str,
    default="127.0.0.1",
    title="Listen on",
    description="127.0.0.1 keeps Kith to this computer. Any other address is plain HTTP.",
    section="Network",
    scope="server",
    restart=True,
    check=_address,
    loosens=lambda old, new: new not in (old, "127.0.0.1"),
)
PORT = Setting[int](
    key="server.port",
    type=Annotated[int, Field(ge=1, le=65535)],
    default=5484,
    title="Port",
    description="The port of the web app and the API.",
    section="Network",
    scope="server",
    restart=True,
)
ALLOWED_HOSTS = Setting[tuple[str, ...]](
    key="server.allowed_hosts",
    type=tuple[str, ...],
    default=(),
    title="Other names for this computer",
    description="Names and addresses, besides localhost, by which a browser may reach Kith.",
    section="Network",
    scope="server",
    restart=True,
    check=_hosts,
    loosens=lambda old, new: not set(new) <= set(old),
)

SETTINGS = (
    NAME,
    THEME,
    TIMEZONE,
    WORKSPACE,
    MODE,
    TOOL_RULES,
    LOCAL_ONLY,
    HOST,
    PORT,
    ALLOWED_HOSTS,
)
