"""How the computer is doing."""

import shutil
from types import SimpleNamespace

import psutil
import pytest

from kith.agent.toolbox import Toolbox
from kith.app.features import FEATURES

DIRECT = Toolbox(FEATURES).direct


def test_this_computer_is_measured_with_no_model_at_all(home):
    with home.running() as kith:
        told = kith.ask("How is my computer doing?")

    card = told.steps[0]["card"]
    assert len(card["cores"]) == len(psutil.cpu_times(percpu=True))
    assert 0 < card["memory"]["used"] < card["memory"]["total"] == psutil.virtual_memory().total
    assert card["disks"][0]["total"] == shutil.disk_usage(card["disks"][0]["name"]).total
    assert f"free of {card['memory']['total'] / 2**30:,.1f} GB" in told.text
    assert told.steps[0]["labels"] == {"sources": [], "private": False}


def test_each_real_disk_is_told_once_and_its_name_stays_on_the_card(kith, tmp_path, monkeypatch):
    def mounted(device, folder, fstype="ext4", opts="rw"):
        (tmp_path / folder).mkdir(exist_ok=True)
        where = str(tmp_path / folder)
        return SimpleNamespace(device=device, mountpoint=where, fstype=fstype, opts=opts)

    mounts = [
        mounted("/dev/sda2", "a-bound-again"),
        mounted("/dev/sda2", "a"),
        mounted("/dev/loop3", "image"),
        mounted("snapfuse", "snap", "squashfs"),
        mounted("/dev/disk3s6", "swap", "apfs", "rw,dontbrowse"),
        mounted("tank/photos", "tank-photos", "zfs"),
        mounted("tank", "tank", "zfs"),
        mounted("/dev/sdb1", "OBEY-THIS-STICK", "vfat"),
        SimpleNamespace(device="/dev/sda1", mountpoint="/boot", fstype="ext4", opts="rw"),
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda: mounts)
    told = kith.ask("how much disk space do I have left")

    names = [disk["name"] for disk in told.steps[0]["card"]["disks"]]
    assert names == [str(tmp_path / name) for name in ("a", "tank", "OBEY-THIS-STICK")]
    assert "Disk 3: " in told.text
    assert "OBEY" not in told.text


@pytest.mark.parametrize(
    "text",
    [
        "hows my pc",
        "how's this laptop doing today?",
        "system stats",
        "What's my CPU usage?",
        "disk space",
        "How much free space do I have on my computer?",
        "how much RAM am I using right now",
        "how much battery is left?",
        "how full is my disk?",
    ],
)
def test_everyday_wordings_need_no_model(text):
    assert DIRECT.match(text) == ("get_computer_stats", {})


@pytest.mark.parametrize(
    "text",
    [
        "why is my computer slow?",
        "how is my computer doing compared to a new one",
        "how much memory do I need",
        "how much storage do I have left on my phone",
        "how much space do I have left",
        "what is disk space?",
        "what is CPU load",
        "memory",
    ],
)
def test_anything_doubtful_is_left_to_the_model(text):
    assert DIRECT.match(text) is None
