"""The game, the records and the SLP's pages."""
