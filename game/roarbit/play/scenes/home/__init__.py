"""The home planet, its toys, its chest and book, and the crew at play on it."""
