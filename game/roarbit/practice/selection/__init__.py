"""What to ask next, and what to answer."""
