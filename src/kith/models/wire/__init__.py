"""One adapter for each wire format. Each only translates; `models/exchange.py` sends."""
