"""The list of features."""

from kith.agent.feature import Features
from kith.features import (
    access,
    chat,
    files,
    health,
    history,
    models,
    safety,
    settings,
    time,
    tools,
)

FEATURES = Features(
    [
        chat.FEATURE,
        health.FEATURE,
        settings.FEATURE,
        models.FEATURE,
        files.FEATURE,
        history.FEATURE,
        time.FEATURE,
        tools.FEATURE,
        access.FEATURE,
        safety.FEATURE,
    ]
)
