"""Data that ships with Roarbit: the model, word lists, voices and art."""

from pathlib import Path

ROOT = Path(__file__).parent
