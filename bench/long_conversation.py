"""Write a long, believable conversation straight into a stopped Kith's database."""

import random
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

from kith.core.entries import Call, Entry, Message, Reply, Step, Usage

_TOPICS = ["the garden", "the tax return", "the Lisbon trip", "sourdough", "the backup script"]
_SENTENCES = [
    "Start with the part that has a **deadline**, and leave the rest for the weekend.",
    "It took about *forty minutes* last time, so an hour should be plenty.",
    "Your notes from March say the same, though they leave out the second step.",
    "If that does not work, check `settings.toml` before you change anything else.",
    "There is [a short guide](https://guides.example/start) that covers the usual mistakes.",
]
_LIST = "1. Write down what is left\n2. Put a date on each line\n3. Drop whatever has none"
_TABLE = "| Month | Spent | Left |\n|---|--:|--:|\n| March | 310 | 90 |\n| April | 275 | 125 |"
_CODE = '''```python
def total(rows):
    """Add up the second column."""
    return sum(float(row[1]) for row in rows if row[0] != "total")
```'''


def lengthen(home: Path, conversation: str, turns: int) -> list[int]:
    """Add turns to a conversation, and give their ids. They are not indexed for search."""
    [database] = home.glob("people/*/kith.db")
    with closing(sqlite3.connect(database)) as db, db:
        [(used,)] = db.execute("SELECT max(id) FROM entries")
        ids, dice = count(used + 1), random.Random(7)
        entries = [e for n in range(1, turns + 1) for e in _turn(conversation, n, ids, dice)]
        db.executemany(
            "INSERT INTO entries (id, conversation, kind, open, body) VALUES (?, ?, ?, 0, ?)",
            [(entry.id, conversation, entry.kind, entry.model_dump_json()) for entry in entries],
        )
    return [entry.id for entry in entries if isinstance(entry, Message)]


def _turn(
    conversation: str, number: int, ids: Iterator[int], dice: random.Random
) -> Iterator[Entry]:
    turn = next(ids)
    place: dict[str, Any] = {"conversation": conversation, "turn": turn}
    written: dict[str, Any] = {"state": "done", "model": "mock", "seconds": 1.4, **place}
    yield Message(id=turn, text=f"Question {number}: what about {dice.choice(_TOPICS)}?", **place)

    if dice.random() < 0.25:
        yield (asking := Reply(id=next(ids), **written))
        path = f"notes/week-{number % 52}.md"
        yield Step(
            id=next(ids),
            origin="model",
            reply=asking.id,
            call=Call(id="call_0", name="read_file", arguments=f'{{"path": "{path}"}}'),
            tool="read_file",
            arguments={"path": path},
            title=f"Read {path}",
            status="done",
            output=_LIST,
            seconds=0.1,
            **place,
        )
    blocks = [" ".join(dice.sample(_SENTENCES, 3)) for _ in range(dice.randint(1, 3))]
    blocks += dice.sample([_LIST, _TABLE, _CODE], dice.choice([0, 0, 1, 2]))
    text = "\n\n".join(blocks)
    yield Reply(id=next(ids), text=text, usage=Usage(input=5200, output=len(text) // 4), **written)
