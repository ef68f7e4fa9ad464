"""Lays frames on a prompt's templates."""
