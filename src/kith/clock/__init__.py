"""Work that happens later, stored first so that a restart loses none of it."""
