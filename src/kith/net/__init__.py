"""The way out: every connection that Kith makes is checked here."""
