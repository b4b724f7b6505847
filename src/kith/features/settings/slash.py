"""The command that shows settings."""

from collections.abc import AsyncIterator

from kith.agent.slash import Slash
from kith.agent.turn import Turn
from kith.features.settings import values
from kith.search.lookup import Lookup
from kith.settings.address import address_of


async def show(turn: Turn, words: str) -> AsyncIterator[str]:
    config = turn.space.config
    settings = {s.key: s for s in values.shown(turn.tools.features) if not s.secret_for}
    keys = [key for key, each in settings.items() if each.common or config.is_chosen(each)]
    if words:
        about = {key: f"{key} {s.title} {s.description}" for key, s in settings.items()}
        keys = Lookup(about).holding(words.split(), len(about), unfinished=True)

    lines = []
    for each in (settings[key] for key in keys):
        value = values.in_words(each, config.get(each)) or "not set"
        lines.append(f"- [{each.title}]({address_of(each)}): {value}")
    listed = "\n".join(lines) or "No setting matches that."
    yield f"{listed}\n\nAll of them are in [Settings](/settings/general)."


SLASH = [
    Slash(
        name="settings",
        takes="[words]",
        about="Show the main settings, or those that match",
        run=show,
    )
]
