"""The SLP's pages and reports."""
