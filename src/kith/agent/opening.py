"""What a turn opens with: its message, and the entries that come before it."""

from collections.abc import Sequence

from kith.agent.branching import Branch
from kith.agent.running import Running
from kith.agent.space import Space
from kith.core.entries import Entry, Message, Notice, Reply, Step, standing_summary
from kith.core.errors import Conflict, KithError, TooLarge
from kith.core.labels import CLEAN, Labels
from kith.store.conversations import Thread
from kith.store.record import Record

LONGEST_MESSAGE = 200_000


def new_message(space: Space, thread: Thread, text: str, branch: Branch | None) -> Message:
    entry, is_app = space.record.new_id(), thread.audience.kind == "app"
    message = Message(
        id=entry,
        turn=entry,
        conversation=thread.id,
        text=space.vault.redact(text.strip()),
        labels=Labels((f"the app {thread.app}",)) if is_app else CLEAN,
    )
    if branch:
        original = branch.message
        message.versions = (*(original.versions or [original.id]), entry)
        message.labels, message.steers = original.labels, original.steers
        message.model = branch.model or (original.model if original.steers else None)
        if message.text == original.text:
            message.copy_of = original.copy_of or original.id
    return message


async def entries_before(
    record: Record, thread: Thread, running: Running, branch: Branch | None
) -> list[Entry]:
    if running.behind:
        return list(running.behind.turn.entries)
    if not branch:
        return await record.in_reach(thread.id)

    if not await record.is_shown(turn := branch.message.id):
        raise Conflict("Another version of this message is shown now. Open it again.")
    entries = await record.in_reach(thread.id)
    if (summary := standing_summary(entries)) and summary.id > turn:
        return await record.between(thread.id, 0, turn)
    return [entry for entry in entries if entry.id < turn]


def check_message(text: str) -> None:
    if not text.strip():
        raise KithError("The message is empty. Type something first.")
    if len(text) > LONGEST_MESSAGE:
        raise TooLarge(
            f"This message has {len(text):,} characters, and the most is {LONGEST_MESSAGE:,}. "
            "Shorten it, or save it in your workspace and attach it with @."
        )


def has_its_answer(entries: Sequence[Entry], message: Message) -> bool:
    """Not if the model was asked something after its last reply."""
    turn = [entry for entry in entries if entry.turn == message.id]
    last = next(e for e in reversed(turn) if isinstance(e, Message | Reply | Step))
    is_whole = isinstance(last, Reply) and last.state in ("done", "too_long")
    return is_whole and not any(isinstance(e, Notice) and e.told for e in turn if e.id > last.id)
