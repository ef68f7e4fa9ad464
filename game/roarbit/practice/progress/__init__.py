"""Where a child stands, as a function of their tries."""
