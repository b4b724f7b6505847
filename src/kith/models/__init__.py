"""Chat models: the wire format, the embedded engine, downloads, and which model is in use."""
