"""Versions of a turn, as editing a message or asking again makes them.

A conversation shows one line of turns. When a turn is set aside, it and all that follows it are
marked as hidden with that turn, so what was already hidden further on stays as it was.
"""

import json
import sqlite3

from kith.core.errors import NotFound
from kith.store.conversations import kept_in


def set_aside(db: sqlite3.Connection, conversation: str, turn: int, new: int) -> None:
    """Hide a shown turn, and tell each version of it about the `new` one."""
    _hide(db, conversation, turn)
    known = _versions(db, turn)
    db.execute(
        f"""
        UPDATE {kept_in(conversation)}.entries SET body = json_set(body, '$.versions', json(?))
        WHERE id IN (SELECT value FROM json_each(?))
        """,
        (json.dumps([*known, new]), json.dumps(known)),
    )


def show(db: sqlite3.Connection, conversation: str, entry: int) -> None:
    """The outermost fork is switched first, since only a shown turn can be set aside."""
    switches: list[tuple[int, int]] = []
    while wanted := _hidden_with(db, conversation, entry):
        entry = next(t for t in _versions(db, wanted) if _hidden_with(db, conversation, t) != t)
        switches.append((entry, wanted))
    for current, wanted in reversed(switches):
        _hide(db, conversation, current)
        db.execute(
            f"""
            UPDATE {kept_in(conversation)}.entries SET hidden_with = 0
            WHERE conversation = ? AND hidden_with = ?
            """,
            (conversation, wanted),
        )


def bodies_of(db: sqlite3.Connection, turn: int) -> list[str]:
    """A turn's entries are hidden and shown together, and end where the next message begins."""
    sql = "SELECT conversation, hidden_with FROM all_entries WHERE id = ? AND kind = 'message'"
    if not (first := db.execute(sql, (turn,)).fetchone()):
        return []
    rows = db.execute(
        f"""
        SELECT body, json_extract(body, '$.turn') FROM {kept_in(first[0])}.entries
        WHERE conversation = ? AND hidden_with = ? AND id >= ? ORDER BY id
        """,
        (*first, turn),
    )
    bodies = []
    for body, its_turn in rows:
        if its_turn != turn:
            break
        bodies.append(body)
    rows.close()
    return bodies


def _hide(db: sqlite3.Connection, conversation: str, turn: int) -> None:
    db.execute(
        f"""
        UPDATE {kept_in(conversation)}.entries SET hidden_with = ?1
        WHERE conversation = ?2 AND hidden_with = 0 AND id >= ?1
        """,
        (turn, conversation),
    )


def _versions(db: sqlite3.Connection, turn: int) -> list[int]:
    sql = "SELECT json_extract(body, '$.versions') FROM all_entries WHERE id = ?"
    return json.loads(db.execute(sql, (turn,)).fetchone()[0]) or [turn]


def _hidden_with(db: sqlite3.Connection, conversation: str, entry: int) -> int:
    sql = "SELECT hidden_with FROM all_entries WHERE id = ? AND conversation = ?"
    if not (row := db.execute(sql, (entry, conversation)).fetchone()):
        raise NotFound(f"This conversation has no entry {entry}. Open it again.")
    return int(row[0])
