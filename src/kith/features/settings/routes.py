"""Settings over HTTP. The Settings page and `kith config` are both made from these rows."""

from typing import Any

from fastapi import APIRouter
from pydantic import Field, JsonValue

from kith.accounts.guard import Pin
from kith.agent.needs import MySpace, TheFeatures
from kith.agent.space import Space
from kith.core.shape import Body, Shape
from kith.features.settings import values
from kith.settings.setting import Control, Scope, Setting

ROUTES = APIRouter()

Value = bool | int | float | str | list[str]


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
    value: Value = Field(description="Always empty for a secret. See `chosen`.")
    default: Value
    chosen: bool = Field(description="False while it is left at its default.")
    folder: bool
    restart: bool = Field(description="Whether a change counts only from the next start.")
    problem: str | None = Field(description="What is wrong with the stored value, if anything.")


class NewValue(Body):
    value: JsonValue = Field(description="Null puts it back to its default.")


def _row(setting: Setting[Any], space: Space) -> SettingRow:
    config, is_secret = space.config, bool(setting.secret_for)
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
        value=setting.default if problem or is_secret else config.get(setting),
        default=setting.default,
        chosen=bool(space.vault.get(setting.key)) if is_secret else config.is_chosen(setting),
        folder=setting.folder,
        restart=setting.restart,
        problem=problem,
    )


@ROUTES.get("")
async def list_settings(space: MySpace, features: TheFeatures) -> list[SettingRow]:
    return [_row(setting, space) for setting in values.shown(features)]


@ROUTES.get("/{key}")
async def get_setting(key: str, space: MySpace, features: TheFeatures) -> SettingRow:
    return _row(values.find(features, key), space)


@ROUTES.put("/{key}")
async def set_setting(
    key: str, body: NewValue, space: MySpace, features: TheFeatures, pin: Pin
) -> SettingRow:
    setting = values.find(features, key)
    if values.loosens(space.config, setting, body.value):
        await pin.demand()
    await values.store(space, setting, body.value)
    return _row(setting, space)


@ROUTES.delete("/{key}")
async def reset_setting(key: str, space: MySpace, features: TheFeatures, pin: Pin) -> SettingRow:
    return await set_setting(key, NewValue(value=None), space, features, pin)
