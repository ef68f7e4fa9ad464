"""What the SLP takes away: a report, a progress note, a table, and files for Praat."""
