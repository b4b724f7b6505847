"""The person's own prices. They are edited on the Usage page."""

from kith.models.prices import OWN_PRICES

SETTINGS = (OWN_PRICES,)
