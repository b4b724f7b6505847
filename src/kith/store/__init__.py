"""Everything that Kith keeps on disk: the home, SQLite, the record and the vault."""
