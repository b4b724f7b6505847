"""Telling how the computer is doing."""

import asyncio
from statistics import fmean

from kith.agent.tool import Result, tool
from kith.agent.turn import Turn
from kith.core.audience import Effect
from kith.core.cards import Computer, Gauge


@tool(
    effect=Effect.LOOK,
    label="Check this computer",
    about="How busy the processor is, and what is left of memory, disks and battery.",
    title="Checked this computer",
)
async def get_computer_stats(turn: Turn) -> Result:
    """This computer's processor load, free memory and disk space, battery and uptime."""
    from kith.features.computer.stats import measure

    card = await asyncio.to_thread(measure)
    return Result("\n".join(f"- {line}" for line in _lines(card)), card=card)


def _lines(card: Computer) -> list[str]:
    """Disks go by number: a mount point can hold the person's name, or a stranger's disk label."""
    lines = [
        f"Processor: {fmean(card.cores):.0f}% busy, over {_count(len(card.cores), 'core')}",
        f"Memory: {_left(card.memory, 2**30)}",
    ]
    for number, disk in enumerate(card.disks, 1):
        lines.append(f"Disk{f' {number}' if len(card.disks) > 1 else ''}: {_left(disk, 10**9)}")
    if card.battery is not None:
        lines.append(f"Battery: {card.battery}%")
    return [*lines, f"Last started: {_span(card.uptime_seconds)} ago"]


def _left(gauge: Gauge, gigabyte: int) -> str:
    """Memory is sold in powers of two and disks in powers of ten, and people know those sizes."""
    free, share = gauge.total - gauge.used, gauge.used / gauge.total
    return f"{free / gigabyte:,.1f} GB free of {gauge.total / gigabyte:,.1f} GB ({share:.0%} used)"


def _span(seconds: int) -> str:
    hours = seconds // 3600
    if hours >= 48:
        return _count(hours // 24, "day")
    return _count(hours, "hour") if hours else _count(seconds // 60, "minute")


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


TOOLS = [get_computer_stats]
