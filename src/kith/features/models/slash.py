"""/model: which model answers, and switching it."""

from collections.abc import AsyncIterator

from kith.agent.slash import Slash
from kith.agent.turn import Turn
from kith.core.errors import KithError
from kith.models.consent import place_of


async def model(turn: Turn, name: str) -> AsyncIterator[str]:
    shelf, private = turn.models.shelf, turn.audience.private
    if not shelf.entries:
        yield "There is no model yet. Add one in Settings, Models, or run `kith model get`."
        return

    try:
        if name:
            turn.models.line_up(turn.job, private=private, first=name)
            await shelf.use(name, turn.job)
        answering, *fallbacks = turn.models.line_up(turn.job, private=private)
    except KithError as error:
        yield str(error)
        return

    said = [f"{_described(turn, answering)} answers {'from now on' if name else 'here'}."]
    if fallbacks:
        said.append(f"If it fails: {', then '.join(_described(turn, n) for n in fallbacks)}.")
    usable = filter(shelf.is_local, shelf.entries) if private else shelf.entries
    if not name and (others := [_described(turn, n) for n in usable if n != answering]):
        said.append(f"Switch with `/model NAME`: {', '.join(others)}.")
    yield "\n\n".join(said)


def _described(turn: Turn, name: str) -> str:
    entry = turn.models.shelf.entry(name)
    where = f"sent to {place}" if (place := place_of(entry)) else "on this computer"
    pending = ", consent pending" if turn.models.consents.missing(entry) else ""
    return f"`{name}` ({where}{pending})"


SLASH = [
    Slash(name="model", takes="[name]", about="Show which model answers, or switch it", run=model)
]
