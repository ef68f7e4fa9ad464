"""Trains the frame network."""
