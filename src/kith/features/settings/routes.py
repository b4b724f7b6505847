"""Settings over HTTP. The Settings page and `kith config` are both made from these rows."""

import asyncio
from typing import Any

from fastapi import APIRouter
from pydantic import Field, JsonValue

from kith.agent.feature import Features
from kith.agent.needs import MySpace, TheFeatures
from kith.core.errors import NotFound
from kith.core.shape import Body, Shape
from kith.core.spelling import did_you_mean
from kith.settings.config import Config
from kith.settings.setting import Control, Scope, Setting

ROUTES = APIRouter()

Value = bool | int | str | list[str]


class SettingChoice(Shape):
    value: str
    label: str


class SettingRow(Shape):
    key: str
    title: str
    description: str
    section: str
    scope: Scope
    common: bool
    kind: Control
    choices: list[SettingChoice]
    value: Value
    default: Value
    chosen: bool = Field(description="False while it is left at its default.")
    folder: bool
    restart: bool = Field(description="Whether a change counts only from the next start.")
    problem: str | None = Field(description="What is wrong with the stored value, if anything.")


class NewValue(Body):
    value: JsonValue


def _shown(features: Features) -> list[Setting[Any]]:
    return [setting for setting in features.settings() if setting.section]


def _find(features: Features, key: str) -> Setting[Any]:
    by_key = {setting.key: setting for setting in _shown(features)}
    if key.lower() not in by_key:
        hint = did_you_mean(key, by_key) or " List them with: kith config keys"
        raise NotFound(f"There is no setting {key!r:.80}.{hint}")
    return by_key[key.lower()]


def _row(setting: Setting[Any], config: Config) -> SettingRow:
    problem = config.problem(setting)
    return SettingRow(
        key=setting.key,
        title=setting.title,
        description=setting.description,
        section=setting.section or "",
        scope=setting.scope,
        common=setting.common,
        kind=setting.kind,
        choices=[SettingChoice(value=value, label=text) for value, text in setting.choices.items()],
        value=setting.default if problem else config.get(setting),
        default=setting.default,
        chosen=config.is_chosen(setting),
        folder=setting.folder,
        restart=setting.restart,
        problem=problem,
    )


@ROUTES.get("")
async def list_settings(space: MySpace, features: TheFeatures) -> list[SettingRow]:
    return [_row(setting, space.config) for setting in _shown(features)]


@ROUTES.get("/{key}")
async def get_setting(key: str, space: MySpace, features: TheFeatures) -> SettingRow:
    return _row(_find(features, key), space.config)


@ROUTES.put("/{key}")
async def set_setting(
    key: str, body: NewValue, space: MySpace, features: TheFeatures
) -> SettingRow:
    setting = _find(features, key)
    await asyncio.to_thread(space.config.set, setting, body.value)
    space.screens.changed("settings")
    return _row(setting, space.config)


@ROUTES.delete("/{key}")
async def reset_setting(key: str, space: MySpace, features: TheFeatures) -> SettingRow:
    setting = _find(features, key)
    await asyncio.to_thread(space.config.reset, setting)
    space.screens.changed("settings")
    return _row(setting, space.config)
