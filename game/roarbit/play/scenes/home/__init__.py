"""The home planet, its chest, and the crew at play on it."""
