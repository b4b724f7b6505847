"""Running every feature's checks."""

import asyncio
from collections.abc import Awaitable, Callable

from kith.agent.parts import Checkup
from kith.core.errors import KithError
from kith.core.shape import Shape


class Check(Shape):
    check: str
    ok: bool
    detail: str
    fix: str | None = None


async def run_checks(checkup: Checkup) -> list[Check]:
    checks = checkup.features.gather("checks")
    return list(await asyncio.gather(*(_run(check, checkup) for check in checks)))


async def _run(check: Callable[[Checkup], Awaitable[str]], checkup: Checkup) -> Check:
    name = check.__name__.replace("_", " ").capitalize()
    try:
        return Check(check=name, ok=True, detail=await check(checkup))
    except (KithError, OSError) as error:
        cause, _, fix = str(error).rpartition(". ")
        return Check(check=name, ok=False, detail=f"{cause}." if cause else fix, fix=fix)
