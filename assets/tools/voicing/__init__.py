"""The parts of make_voices.py."""
