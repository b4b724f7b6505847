"""The list of features."""

from kith.agent.feature import Features
from kith.features import (
    access,
    chat,
    commands,
    computer,
    files,
    health,
    history,
    models,
    safety,
    settings,
    time,
    tools,
    weather,
    web,
)

FEATURES = Features(
    [
        chat.FEATURE,
        health.FEATURE,
        settings.FEATURE,
        models.FEATURE,
        files.FEATURE,
        commands.FEATURE,
        history.FEATURE,
        web.FEATURE,
        weather.FEATURE,
        computer.FEATURE,
        time.FEATURE,
        tools.FEATURE,
        access.FEATURE,
        safety.FEATURE,
    ]
)
