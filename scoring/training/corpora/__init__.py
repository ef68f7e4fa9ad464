"""Reads the public corpora as their owners publish them."""
