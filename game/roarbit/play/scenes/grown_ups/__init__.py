"""The screens that are meant to be read: set-up, the corner, and what to do about faults."""
