"""Child processes that start on demand, stop when idle and die with the server."""
