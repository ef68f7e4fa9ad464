"""The child's screens outside a mission."""
