"""People, their passwords and keys, and the guard that routes depend on."""
