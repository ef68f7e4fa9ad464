"""The database file: opening, upgrading, backing up and restoring it."""
