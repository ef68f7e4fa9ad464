"""A stretch of sound at the end of the tape that is neither the room's noise nor the game's own."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from roarbit.audio.frames import frames_in
from roarbit.audio.room import Room
from roarbit.audio.tape import SILENT_DB, Tape, rows
from roarbit_scoring.acoustics.samples import Floats, Indices

_LEAD = frames_in(0.3)
"""How much is kept from before the first loud frame, for soft starts such as f and th."""
_LEAD_OVER_TALK = frames_in(0.14)
_TAIL = frames_in(0.4)
_QUIET_SOUGHT = frames_in(8.0)
_CLICK = frames_in(0.04)
"""Nothing shorter than this starts a stretch, sets its peak or ends a pause."""
_CALM = frames_in(0.3)
"""An answer follows this much quiet. Sound that was already under way is somebody still talking."""
_RECENT = frames_in(1.2)
_LONG_PAUSE = frames_in(0.35)
# How far under the peak a frame may be and still count as: the word's core, not its end, a voice, speech.
_STRONG_DB, _FALLEN_DB, _VOICE_DB, _SPEECH_DB = 10.0, 10.0, 20.0, 28.0
_STANDS_OUT_DB = 6.0
_ABOVE_TALK_DB = 3.0
_FADING_DB = 3.0
"""Once a stretch has begun, it may go on this much fainter than the level that starts one."""


def _run_starts(flags: np.ndarray) -> Indices:
    """The indices at which `_CLICK` true flags in a row begin."""
    counts = np.concatenate([[0], np.cumsum(flags)])
    return np.flatnonzero(counts[_CLICK:] - counts[:-_CLICK] == _CLICK)


@dataclass(frozen=True)
class Stretch:
    """Positions and lengths are in frames."""

    tape: Tape
    room: Room
    first: int
    levels_db: Floats
    """The level of each frame from `first` up to now."""
    peak_db: float
    floor_db: float
    """Frames above this level count as speech."""
    pause: int
    """The number of frames since the last speech."""
    spoken: int
    stands_out: bool
    """Whether it is clearly louder than talk that was going on before it."""

    @classmethod
    def find(cls, tape: Tape, room: Room, since: int) -> "Stretch | None":
        since = max(since, 0)
        levels_db = tape.others_db(since, tape.count)
        if len(levels_db) < _CLICK or levels_db.max() <= room.speech_db:
            return None
        peak_db = float(sliding_window_view(levels_db, _CLICK).min(axis=1).max())
        talk_db = room.talk_db if room.talk_db is not None else np.inf
        stands_out = peak_db > talk_db + _STANDS_OUT_DB
        start_db = max(room.speech_db, talk_db + _ABOVE_TALK_DB) if stands_out else room.speech_db
        floor_db = max(start_db if stands_out else start_db - _FADING_DB, peak_db - _SPEECH_DB)
        starts, speech = _run_starts(levels_db > start_db), _run_starts(levels_db > floor_db)
        if not (len(starts) and len(speech)):
            return None
        first, pause = int(starts[0]), len(levels_db) - int(speech[-1]) - _CLICK
        spoken = int(np.count_nonzero(levels_db > floor_db))
        return cls(tape, room, since + first, levels_db[first:], peak_db, floor_db, pause, spoken, stands_out)

    @property
    def length(self) -> int:
        return len(self.levels_db)

    @property
    def quiet(self) -> int:
        """Like `pause`, but even a click resets it."""
        return int(np.argmax(self.levels_db[::-1] > self.floor_db))

    @property
    def fallen(self) -> int:
        """How long the level has been well under its peak. In an echoing room, the word may have ended."""
        return int(np.argmax(self.levels_db[::-1] > max(self.floor_db, self.peak_db - _FALLEN_DB)))

    @property
    def is_mid_talk(self) -> bool:
        return not self.stands_out and self._voice_before(_CALM) >= 2 * _CLICK

    @property
    def is_after_talk(self) -> bool:
        return not self.stands_out and self._voice_before(_RECENT) >= _CALM

    @property
    def is_over_talk(self) -> bool:
        """Whether a fainter voice, such as a television's, is probably mixed into it."""
        return self.stands_out and self.peak_db - (self.room.talk_db or 0.0) < _SPEECH_DB

    def _voice_before(self, count: int) -> int:
        voice_db = max(self.room.speech_db, self.peak_db - _VOICE_DB)
        return int(np.count_nonzero(self.tape.others_db(self.first - count, self.first) > voice_db))

    def strong(self) -> list[int]:
        return (self.first + np.flatnonzero(self.levels_db > self.peak_db - _STRONG_DB)).tolist()

    def talked_over(self) -> int:
        """The number of its frames that the game's own sound drowned."""
        inside = rows(self.first, self.first + self.length - self.pause)
        drowned = self.tape.is_echo[inside] & (self.tape.level_db[inside] > self.peak_db - _STRONG_DB)
        return int(np.count_nonzero(drowned))

    def last_part(self) -> "Stretch | None":
        """What follows the last long pause, if there was one."""
        speech = _run_starts(self.levels_db > max(self.floor_db, self.peak_db - _VOICE_DB))
        resumed = speech[1:][np.diff(speech) >= _LONG_PAUSE + _CLICK]
        if not len(resumed):
            return None
        return self.find(self.tape, self.room, self.first + int(resumed[-1]) - _LEAD // 2)

    def kept(self) -> list[int]:
        """The frames to judge: with a margin of the room's own sound, and without the game's."""
        tape = self.tape
        start = max(self.first - _QUIET_SOUGHT, 0)
        end = self.first + self.length - max(self.pause - _TAIL, 0)
        numbers, levels_db = np.arange(start, end), tape.level_db[rows(start, end)]
        is_loud, is_echo = levels_db > self.room.speech_db, tape.is_echo[rows(start, end)]
        inside = numbers >= self.first
        strong = self.strong()
        in_core = (numbers >= strong[0]) & (numbers <= strong[-1])
        unwanted = is_loud & np.where(inside, is_echo & ~in_core, is_echo | (levels_db > self.floor_db))
        lead = numbers[~inside & ~unwanted][-(_LEAD_OVER_TALK if self.is_over_talk else _LEAD) :]
        kept = np.concatenate([lead, numbers[inside & ~unwanted]])
        # Trim a noise gate's exact silence, which would hide how noisy the room is.
        sounding = np.flatnonzero(levels_db[kept - start] > SILENT_DB + 1)
        return kept[sounding[0] : sounding[-1] + 1].tolist()
