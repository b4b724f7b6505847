"""Putting a step to the gate: what its call really points at, and in which circumstances."""

import hashlib
import os.path
from pathlib import Path

from pydantic_core import to_json

from kith.agent.asking import grants_in
from kith.agent.tool import Arguments, Tool, essential, of_type
from kith.agent.toolbox import unpack
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.core.consent import Decision
from kith.core.entries import Step
from kith.core.errors import KithError
from kith.gate.decide import decide
from kith.gate.intent import Exposure, Intent, Policy
from kith.gate.places import Places
from kith.net.address import Url
from kith.settings.general import LOCAL_ONLY, MODE


def judge(turn: Turn, step: Step, tool: Tool) -> tuple[Arguments, Decision]:
    """Gives the arguments that the tool is to get. Looks at the disk, to resolve links."""
    if unpack(step.call)[1] is None:
        raise KithError(f"The arguments for {tool.name} are not a valid JSON object. Call again.")
    config, places = turn.space.config, turn.places
    given = tool.parse(step.arguments)
    paths = {name: _real(path, tool, places) for name, path in of_type(Path, given).items()}
    arguments = given | paths
    shown = {name: places.shown(path) for name, path in paths.items()}
    step.title = tool.title_for(arguments | shown)
    step.paths = tuple(map(str, paths.values()))

    typed = {name: _as_typed(given[name], places) for name in paths}
    # Where a link was followed, whoever made it chose the name that the model is told.
    step.labels = places.labels_of(typed[name] for name in paths if typed[name] != paths[name])

    folders = [path if os.path.isdir(path) else path.parent for path in paths.values()]  # noqa: PTH112
    counted, address = essential(arguments), next(iter(of_type(Url, given).values()), None)
    intent = Intent(
        tool.name,
        tool.effect_of(places, arguments),
        paths=tuple(paths.values()),
        aliases=tuple(Path(os.path.normpath(path)) for path in of_type(Path, given).values()),
        folder=folders[0] if len(folders) == 1 else None,
        address=address,
        words=" ".join(str(value) for value in counted.values() if _is_sent(value, address)),
        exact=to_json(counted, fallback=str).decode(),
        label=tool.label,
        source=tool.source,
        runs_programs=tool.runs_programs,
    )
    step.fingerprint = hashlib.sha256(f"{tool.name} {intent.exact}".encode()).hexdigest()[:16]
    step.sent = intent.words if intent.effect is Effect.FETCH else ""
    policy = Policy(
        places, config.get(MODE), {tool.name: tool.rule(config)}, config.get(LOCAL_ONLY)
    )
    seen = turn.exposure if step.origin == "model" else Exposure()
    return arguments, decide(intent, turn.audience, seen, policy, grants_in(turn))


def _real(path: Path, tool: Tool, places: Places) -> Path:
    if tool.follows_links or path.name in ("", "..", "~"):
        return places.resolved(path)
    return places.resolved(path.parent) / path.name


def _as_typed(given: Path, places: Places) -> Path:
    return Path(os.path.normpath(places.workspace / given.expanduser()))


def _is_sent(value: object, address: Url | None) -> bool:
    """Beside an address, a number only picks a part of what comes back."""
    return value is not address and not isinstance(value, int if address else bool)
