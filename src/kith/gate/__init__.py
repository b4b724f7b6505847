"""The gate: no tool runs without its decision."""
