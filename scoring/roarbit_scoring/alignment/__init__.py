"""Aligns the network's frames to a prompt's templates by dynamic time warping."""
