"""Whether commands can be contained."""

import asyncio

from kith.agent.parts import Checkup
from kith.sandbox import choice


async def sandbox(checkup: Checkup) -> str:
    found = await asyncio.to_thread(choice.sandbox)
    return f"Commands run in {found.name} ({found.program})."


CHECKS = [sandbox]
