"""The accounts database: who may come in, and as whom. It holds nothing that anyone said."""

from kith.store.migrations import Schema

OWNER_ID = 1

SCHEMA = Schema(
    "accounts",
    [
        """
        CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            role TEXT NOT NULL
        );
        INSERT INTO people (role) VALUES ('owner');

        CREATE TABLE phrases (
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            kind TEXT NOT NULL,
            hash TEXT NOT NULL,
            failures INTEGER NOT NULL DEFAULT 0,
            locked_until REAL NOT NULL DEFAULT 0,
            PRIMARY KEY (person, kind)
        );

        CREATE TABLE keys (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            kind TEXT NOT NULL,
            name TEXT NOT NULL,
            digest TEXT NOT NULL UNIQUE,
            tools TEXT,
            created REAL NOT NULL,
            expires REAL
        );
        """
    ],
)
