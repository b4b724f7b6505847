"""Changing a setting by asking for it. The gate asks every time, with the PIN."""

from typing import Any

from kith.agent.tool import Preview, Result, tool
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.core.cards import SettingChange
from kith.core.errors import NotAllowed
from kith.core.labels import CLEAN
from kith.features.settings import values
from kith.settings.setting import Setting

Value = bool | int | float | str


def _change(turn: Turn, key: str, value: Value) -> tuple[Setting[Any], SettingChange]:
    setting, config = (
        values.find(turn.tools.features, key, "Call list_settings."),
        turn.space.config,
    )
    if setting.secret_for:
        raise NotAllowed("Only the person can enter a key. They can do so in Settings.")
    return setting, SettingChange(
        title=setting.title,
        description=setting.description,
        before=values.in_words(setting, config.get(setting)),
        after=values.in_words(setting, config.checked(setting, value)),
    )


def _described(setting: Setting[Any]) -> str:
    choices = "; ".join(f"{value} = {label}" for value, label in setting.choices.items())
    return f"{setting.key}: {setting.title} ({choices or setting.kind}). {setting.description}"


async def _preview(turn: Turn, key: str, value: Value) -> Preview:
    setting, card = _change(turn, key, value)
    return Preview(f"Change “{setting.title}”?", card)


@tool(
    effect=Effect.LOOK,
    label="List the settings",
    about="Lets the model see which settings there are, but not their values.",
    title="Looked at the settings",
)
async def list_settings(turn: Turn) -> Result:
    """List the keys of Kith's own settings."""
    settings = [each for each in values.shown(turn.tools.features) if not each.secret_for]
    return Result("\n".join(map(_described, settings)))


@tool(
    effect=Effect.CRITICAL,
    label="Change a setting",
    about="Asks every time, with your PIN if you have one.",
    title="Change the setting {key}",
    preview=_preview,
)
async def change_setting(turn: Turn, key: str, value: Value) -> Result:
    """Change one of Kith's own settings. Take its key from list_settings."""
    setting, card = _change(turn, key, value)
    await values.store(turn.space, setting, value)
    done = f"Set “{setting.title}” to {card.after or 'nothing'}"
    return Result(f"{done}.", card=card, labels=CLEAN, title=done)


TOOLS = [list_settings, change_setting]
