"""Kith's benchmarks: one command for each published figure. See docs/performance.md."""


class BenchError(Exception):
    """A figure could not be measured. The message says why."""
