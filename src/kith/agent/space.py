"""One person's space. It has its own database, so no query can reach another person's rows."""

from dataclasses import dataclass, field

from kith.agent.screens import Screens
from kith.clock import queue
from kith.gate.approvals import Approvals
from kith.search import index
from kith.settings.config import Config
from kith.store import record
from kith.store.database import Database

SCHEMAS = (record.SCHEMA, index.SCHEMA, queue.SCHEMA)


@dataclass(frozen=True)
class Space:
    person: int
    config: Config
    db: Database
    record: record.Record
    index: index.Index
    queue: queue.Queue
    screens: Screens
    approvals: Approvals = field(default_factory=Approvals)

    @staticmethod
    async def open(person: int, config: Config, db: Database, screens: Screens) -> "Space":
        await db.require(*SCHEMAS)
        log = await record.Record.open(db, index.add_entry)
        return Space(person, config, db, log, index.Index(db), queue.Queue(db), screens)
