"""Makes errors, children and rooms out of real speech."""
