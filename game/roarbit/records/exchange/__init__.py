"""The encrypted files that travel between home and clinic."""
