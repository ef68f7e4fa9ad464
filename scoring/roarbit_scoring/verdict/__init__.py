"""From an alignment to a score."""
