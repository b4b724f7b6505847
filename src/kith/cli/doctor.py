"""`kith doctor`."""

from kith.cli.output import Json, result, runnable, table
from kith.core.errors import KithError
from kith.store.home import Home
from kith.store.lock import HomeLock


def doctor(as_json: Json = False) -> None:
    """Check that everything works, and say how to fix what does not. Changes nothing."""
    import asyncio

    from kith.app.doctor import examine

    home = Home.locate()
    checks = asyncio.run(examine(home, serving=HomeLock(home).is_served()))

    lines = []
    for check in checks:
        lines.append(("ok" if check.ok else "FAILS", check.check, check.detail))
        if check.fix:
            lines.append(("", "", runnable(check.fix)))
    result(as_json, [check.model_dump() for check in checks], table(lines))
    if failing := [check.check for check in checks if not check.ok]:
        raise KithError(f"These checks failed: {', '.join(failing)}.")
