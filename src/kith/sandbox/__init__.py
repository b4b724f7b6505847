"""Contained programs, and the undo points of the workspace."""
