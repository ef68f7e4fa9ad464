"""Microphone, end of utterance and playback. docs/listening.md explains it.

source (`devices`, `replay`) -> `frames` -> `tape` -> `endpointer` (with `room` and `echo_finder`)
-> `listener` -> the game.
"""
