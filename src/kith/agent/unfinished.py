"""What becomes of entries that a stop, a failure or a crash left open."""

from collections.abc import Iterable

from kith.core.entries import Entry, Reply, Step, is_open, now


def is_still_asking(entry: Entry) -> bool:
    if not isinstance(entry, Step) or entry.status != "waiting":
        return False
    return bool(entry.approval and entry.approval.expires > now())


def close_open(entries: Iterable[Entry], *, stopped: bool = False) -> list[Entry]:
    """Mark every open entry as ended early, and give those. A partial reply keeps its text."""
    closed = list(filter(is_open, entries))
    for entry in closed:
        if isinstance(entry, Reply):
            entry.state = "stopped" if stopped else "cut"
        elif isinstance(entry, Step) and entry.status == "waiting":
            entry.status, entry.output = "denied", "This was never approved, so it did not run."
        elif isinstance(entry, Step) and entry.status == "running":
            entry.status, entry.output = "failed", "This was interrupted, and may have finished."
        elif isinstance(entry, Step):
            entry.status, entry.output = "failed", "This was interrupted before it ran."
    return closed
