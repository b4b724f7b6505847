"""Plain types and pure logic. Nothing here does I/O."""
