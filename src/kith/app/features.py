"""The list of features."""

from kith.agent.feature import Features
from kith.features import (
    access,
    chat,
    commands,
    computer,
    files,
    health,
    help,
    history,
    models,
    projects,
    runs,
    safety,
    settings,
    time,
    tools,
    trials,
    usage,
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
        runs.FEATURE,
        help.FEATURE,
        projects.FEATURE,
        trials.FEATURE,
        usage.FEATURE,
    ]
)
