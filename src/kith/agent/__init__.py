"""The turn, what it is made of, and the types with which a feature declares itself."""
