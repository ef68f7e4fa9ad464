"""Microphone, end of utterance and playback.

source (`devices`, `replay`) -> `frames` -> `endpointer` (with `room` and `echo`) -> `listener` -> the game.
"""
