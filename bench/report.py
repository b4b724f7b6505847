"""Turn samples into Markdown tables, with Kith's ratio to the best peer beside each target."""

import os
import platform
import re
from pathlib import Path
from statistics import median, quantiles

import psutil

from bench.figures import TURNS, Row, Samples

_FORMATS = {"tokens": ",.0f", "ms": ".1f", "s": ".2f", "MiB": ".1f", "%": ".5g", "": ".3g"}


def line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def heading(*titles: str) -> str:
    return line(*titles) + "\n" + line(*["---"] * len(titles))


def cell(samples: Samples, unit: str) -> str:
    """The median, and the 95th percentile too where there are enough samples to have one."""
    values = [median(samples)]
    if len(samples) >= TURNS:
        values.append(quantiles(samples, n=20, method="inclusive")[-1])
    return f"{' / '.join(format(value, _FORMATS[unit]) for value in values)} {unit}".strip()


def compared(row: Row, kith: Samples, *peers: Samples) -> str:
    ratio, met = "", ""
    if row.share is None:
        target = f"{row.exactly} {row.unit}".strip()
        met = "yes" if median(kith) == row.exactly else "**no**"
    else:
        target = f"{row.share} ({float(row.share):.3f})"
        if peers:
            share = median(kith) / min(map(median, peers))
            ratio, met = f"{share:.3f}", "yes" if share <= row.share else "**no**"
    values = [cell(samples, row.unit) for samples in (kith, *peers)]
    return line(row.title, *values, ratio, target, met)


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    named = cpuinfo.exists() and re.search(r"model name\s*: (.+)", cpuinfo.read_text())
    return (
        f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    )
