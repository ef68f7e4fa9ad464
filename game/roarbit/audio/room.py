"""Follows what the room sounds like when neither the child nor the game is speaking."""

from collections import deque

import numpy as np

from roarbit.audio.frames import frames_in

_QUIETEST_DB = -80.0
"""A gated or virtual microphone gives exact zeros; this stands in for its noise."""
_ABOVE_NOISE_DB = 9.0
_ABOVE_TALK_DB = 4.0
_MEMORY = frames_in(4.0)
_UPDATE_EVERY = frames_in(0.1)
_LEAST_TALK = frames_in(1.0)
_TALK_FORGOTTEN_AFTER = frames_in(1.5)


class Room:
    def __init__(self) -> None:
        self._levels_db: deque[float] = deque(maxlen=_MEMORY)
        self._heard = 0
        self.noise_db = _QUIETEST_DB
        self.talk_db: float | None = None
        """How loud a television, or other people, are. None while there is only steady noise."""

    @property
    def speech_db(self) -> float:
        """The level above which a frame is somebody speaking to the game."""
        if self.talk_db is None:
            return self.noise_db + _ABOVE_NOISE_DB
        return self.talk_db + _ABOVE_TALK_DB

    def hear(self, level_db: float) -> None:
        self._levels_db.append(level_db)
        self._heard += 1
        if self._heard < _UPDATE_EVERY or self._heard % _UPDATE_EVERY == 0:
            self._update()

    def _update(self) -> None:
        levels_db = np.array(self._levels_db)
        ranked_db = np.sort(levels_db)
        self.noise_db = max(_QUIETEST_DB, float(ranked_db[len(ranked_db) * 15 // 100]))
        loud = levels_db > self.noise_db + _ABOVE_NOISE_DB
        talking = loud.sum() >= _LEAST_TALK and loud[-_TALK_FORGOTTEN_AFTER:].any()
        self.talk_db = float(ranked_db[len(ranked_db) * 97 // 100]) if talking else None
