"""How long runs are kept. The turn itself reads these, so they are declared below it."""

from kith.settings.runs import KEEP, MEGABYTES

SETTINGS = [KEEP, MEGABYTES]
