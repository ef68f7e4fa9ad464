"""What the room sounds like when neither the child nor the game is speaking."""

from dataclasses import dataclass

import numpy as np

from roarbit.audio.frames import frames_in
from roarbit.audio.tape import Tape, rows

_QUIETEST_DB = -80.0
"""A gated or virtual microphone gives exact zeros; this stands in for its noise."""
_ABOVE_NOISE_DB = 9.0
_TALK_ABOVE_NOISE_DB = 6.0
_OLDEST = frames_in(10.0)
_MEMORY = frames_in(4.0)
_LEAST_TALK = frames_in(0.8)
_LEAST_BUSY = frames_in(2.4)
_TALK_FORGOTTEN_AFTER = frames_in(1.2)


@dataclass(frozen=True)
class Room:
    noise_db: float = _QUIETEST_DB
    talk_db: float | None = None
    """How loud a television, or other people, are. None while there is only steady noise."""
    is_busy: bool = False
    """Whether that talk hardly ever stops, as with a television."""

    @property
    def speech_db(self) -> float:
        """The level above which a frame is more than the room's steady noise."""
        return self.noise_db + _ABOVE_NOISE_DB

    @classmethod
    def of(cls, tape: Tape, before: int) -> "Room":
        """The room up to frame `before`. Later frames may be an answer, so they can only lower the noise."""
        earlier = rows(before - _OLDEST, before)
        is_ours = tape.is_echo[earlier] | tape.may_be_echo[earlier] | tape.is_answer[earlier]
        levels_db = tape.level_db[earlier[~is_ours]][-_MEMORY:]
        ranked_db = np.sort(np.concatenate([levels_db, tape.level_db[rows(before, tape.count)]]))
        if not len(ranked_db):
            return cls()
        noise_db = max(_QUIETEST_DB, float(ranked_db[len(levels_db) * 15 // 100]))
        loud = levels_db > noise_db + _TALK_ABOVE_NOISE_DB
        if loud.sum() < _LEAST_TALK or loud[-_TALK_FORGOTTEN_AFTER:].sum() < _LEAST_TALK // 8:
            return cls(noise_db)
        return cls(
            noise_db, float(np.sort(levels_db)[len(levels_db) * 97 // 100]), bool(loud.sum() >= _LEAST_BUSY)
        )
