"""The recipe for the shipped model. docs/training.md gives the commands."""
