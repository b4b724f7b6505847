"""One person's space. It has its own database, so no query can reach another person's rows."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol, TypeVar, cast
from zoneinfo import ZoneInfo

from kith.agent.screens import Screens
from kith.clock import queue
from kith.core.entries import Step, Summary
from kith.core.events import Saved, Snapshot
from kith.gate import grants
from kith.gate.approvals import Approvals
from kith.net import contacts
from kith.net.way_out import WayOut
from kith.search import index
from kith.settings.config import Config
from kith.settings.general import TIMEZONE
from kith.store import conversations, record, sent, usage
from kith.store.conversations import Thread
from kith.store.database import Database
from kith.store.vault import Vault

SCHEMAS = (
    conversations.SCHEMA,
    record.SCHEMA,
    sent.SCHEMA,
    usage.SCHEMA,
    index.SCHEMA,
    queue.SCHEMA,
    grants.SCHEMA,
    contacts.SCHEMA,
)


class Kept(Protocol):
    """What a feature keeps running between turns, such as jobs or a child process."""

    async def stop(self) -> None:
        """Called on the emergency lock and at shutdown. It may be used again afterwards."""


K = TypeVar("K", bound=Kept)


@dataclass(frozen=True)
class Space:
    person: int
    config: Config
    vault: Vault
    way_out: WayOut
    db: Database
    record: record.Record
    index: index.Index
    queue: queue.Queue
    grants: grants.Grants
    ledger: usage.Ledger
    screens: Screens = field(default_factory=Screens)
    approvals: Approvals = field(default_factory=Approvals)
    undoing: asyncio.Lock = field(default_factory=asyncio.Lock)
    revoked: set[int] = field(default_factory=set)  # keys, whose turns and jobs must end
    _kept: dict[object, Kept] = field(default_factory=dict)

    @staticmethod
    async def open(
        person: int, config: Config, vault: Vault, way_out: WayOut, db: Database
    ) -> "Space":
        await db.require(*SCHEMAS)
        log, saved = await record.Record.open(db, index.add_entry), await grants.Grants.open(db)
        return Space(
            person,
            config,
            vault,
            way_out,
            db,
            log,
            index.Index(db),
            queue.Queue(db),
            saved,
            usage.Ledger(db),
        )

    @property
    def now(self) -> datetime:
        return datetime.now(ZoneInfo(self.config.get(TIMEZONE)))

    def kept(self, kind: Callable[["Space"], K]) -> K:
        """This space's one `kind`, made on first use."""
        if kind not in self._kept:
            self._kept[kind] = kind(self)
        return cast(K, self._kept[kind])

    async def stop_kept(self) -> None:
        await asyncio.gather(*(kept.stop() for kept in self._kept.values()))

    async def amend(self, thread: Thread, entry: Step | Summary) -> None:
        """Store an entry that has changed outside its turn's own course, and tell the screens."""
        if isinstance(entry, Step):
            self.blank_secrets(entry)
        if await self.record.amend(thread, entry) and await self.record.is_shown(entry.id):
            self.screens.show(Saved(entry=entry.model_copy()), thread.id)

    async def show_anew(self, conversation: str) -> None:
        """For the one who holds a conversation, after another line of its turns was picked."""
        entries, more = await self.record.page(conversation, record.PAGE)
        self.screens.show(Snapshot(entries=entries, more=more), conversation)

    def blank_secrets(self, step: Step) -> None:
        step.output = self.vault.redact(step.output)
        if step.card and (shown := step.card.model_dump_json()) != self.vault.redact(shown):
            step.card = step.card.model_validate_json(self.vault.redact(shown))
