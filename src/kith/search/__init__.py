"""The one index, and the one way in which typed words become a query."""
