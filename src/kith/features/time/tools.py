"""Telling the time. Code does the sums, so no model has to."""

import asyncio
from zoneinfo import ZoneInfo, available_timezones

from kith.agent.tool import Result, tool
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.core.errors import NotFound


@tool(
    effect=Effect.LOOK,
    label="Tell the time",
    about="The time and date, here or anywhere else.",
    title="Checked the time",
)
async def get_time(turn: Turn, zone: str = "") -> Result:
    """Give the time and date. `zone` is an IANA name such as Asia/Tokyo, or empty for here."""
    now = turn.now
    if zone:
        if zone not in await asyncio.to_thread(available_timezones):
            raise NotFound(f"{zone!r:.80} is not a time zone. Give a name such as Asia/Tokyo.")
        now = now.astimezone(ZoneInfo(zone))
    where = f" in {zone}" if zone else ""
    return Result(f"It's {now:%H:%M} on {now:%A} {now.day} {now:%B %Y}{where}.")


TOOLS = [get_time]
