"""Finding a setting by its key, and storing its value in config.toml or, if secret, the vault."""

import asyncio
from typing import Any

from kith.agent.feature import Features
from kith.agent.space import Space
from kith.core.errors import NotFound
from kith.core.spelling import did_you_mean
from kith.models.shelf import secret_for
from kith.settings.config import Config
from kith.settings.limits import Dollars
from kith.settings.setting import Setting


def shown(features: Features) -> list[Setting[Any]]:
    return [setting for setting in features.settings() if setting.section]


def find(
    features: Features, key: str, fix: str = "List them with: kith config keys"
) -> Setting[Any]:
    by_key = {setting.key: setting for setting in shown(features)}
    if key.lower() not in by_key:
        hint = did_you_mean(key, by_key) or f" {fix}"
        raise NotFound(f"There is no setting {key!r:.80}.{hint}")
    return by_key[key.lower()]


def in_words(setting: Setting[Any], value: object) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    if setting.type is Dollars and isinstance(value, float):
        return f"${value:,.2f}" if round(value, 2) == value else f"${value:g}"
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    return setting.choices.get(text, text)


def loosens(config: Config, setting: Setting[Any], raw: object) -> bool:
    """A stored value that is wrong says nothing about what the person meant, so any change may."""
    if not setting.loosens:
        return False
    new = config.checked(setting, setting.default if raw is None else raw)
    return bool(config.problem(setting)) or setting.loosens(config.get(setting), new)


async def store(space: Space, setting: Setting[Any], raw: object) -> None:
    """None puts it back to its default."""
    if setting.secret_for:
        secret = secret_for(setting.secret_for, space.config.checked(setting, raw or ""))
        await asyncio.to_thread(space.vault.put, setting.key, secret)
    elif raw is None:
        await asyncio.to_thread(space.config.reset, setting)
    else:
        await asyncio.to_thread(space.config.set, setting, raw)
    if setting.job:
        await space.queue.add(setting.job)
    space.screens.changed("settings")
