"""Where everything is wired together. Nothing below this package knows the list of features."""
