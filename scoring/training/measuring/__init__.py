"""Measures the shipped model on the report speakers, for docs/accuracy.md."""
