"""Measuring the processor, the memory, the disks and the battery."""

import os
import time
from contextlib import suppress
from pathlib import Path

import psutil

from kith.core.cards import Computer, Gauge

SAMPLE_SECONDS = 0.2

_IMAGES = {"squashfs", "erofs", "iso9660", "udf", "cd9660", "cdfs"}
_SYSTEM = ("/boot/", "/efi/", "/snap/", "/var/snap/", "/System/Volumes/", "/private/var/")


def measure() -> Computer:
    """It waits while it watches the processor."""
    memory = psutil.virtual_memory()
    return Computer(
        cores=psutil.cpu_percent(SAMPLE_SECONDS, percpu=True),
        memory=Gauge(name="Memory", used=memory.total - memory.available, total=memory.total),
        disks=_disks(),
        battery=_battery(),
        uptime_seconds=round(time.time() - psutil.boot_time()),
    )


def _disks() -> list[Gauge]:
    """Each by its shortest mount point. In a container, the root may be all that there is."""
    mounts: dict[str, str] = {}
    for part in sorted(psutil.disk_partitions(), key=lambda p: (len(p.mountpoint), p.mountpoint)):
        is_image = part.fstype.lower() in _IMAGES or part.device.startswith("/dev/loop")
        is_hidden = f"{part.mountpoint}/".startswith(_SYSTEM) or "dontbrowse" in part.opts
        if not is_image and not is_hidden and os.path.isdir(part.mountpoint):  # noqa: PTH112
            pool = part.device.partition("/")[0] if part.fstype == "zfs" else part.device
            mounts.setdefault(pool, part.mountpoint)

    disks = []
    for mount in mounts.values() or [Path.home().anchor]:
        with suppress(OSError):  # such as a card reader with no card
            usage = psutil.disk_usage(mount)
            if usage.total:  # what is reserved for the system counts as used, since it is not free
                disks.append(Gauge(name=mount, used=usage.total - usage.free, total=usage.total))
    return disks


def _battery() -> int | None:
    with suppress(OSError, AttributeError):  # not every system can say
        if battery := psutil.sensors_battery():
            return round(battery.percent)
    return None
