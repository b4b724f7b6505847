"""Where the web app shows a setting."""

from typing import Any

from kith.settings.setting import Setting


def address_of(setting: Setting[Any]) -> str:
    return f"/settings/general#{setting.key}"
