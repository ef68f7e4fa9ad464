"""Finds where the child's answer starts and ends. Pure: frames in, utterances out, no clock of its own.

It decides afresh from the tape at every frame, since what a sound was may only show later: the echo is
found, or a louder voice shows that the first was the television.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from statistics import median

import numpy as np

from roarbit.audio.echo import PlayedSounds
from roarbit.audio.echo_finder import EchoFinder
from roarbit.audio.frames import FRAME_S, Frame, frames_in
from roarbit.audio.room import Room
from roarbit.audio.stretch import Stretch
from roarbit.audio.tape import Tape, rows
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.results import Reason

_LOOK_BACK = frames_in(0.4)
_SETTLING = frames_in(0.1)
"""The first frames from a microphone only show what its room is like."""
_ROOM_EVERY = frames_in(0.1)
_UNDECIDED = frames_in(0.3)
_SHORTEST = frames_in(0.07)
_CLICK_OVER = frames_in(0.3)
_EARLY_OVER_BY = frames_in(0.25)
_SHORTEST_HOLD_S = 0.25
_AFTER_RELEASE_S = 0.15
_LONGEST_HOLD = frames_in(20)
_ASK_AFTER_FALL = {*range(7, 25, 3), *range(25, 70, 4)}
"""When to ask `is_whole`, in frames since the level fell. Each ask runs the network, so they thin out."""
_ASK_AFTER_PAUSE = tuple(map(frames_in, (0.15, 0.25, 0.5)))
_LONGEST_ASKED_OFTEN = frames_in(1.3)
_SOME_CLIPPED = 0.002
_SHOUT_DB = -6.0
_RAISED_DB = -14.0
_SHOUT_OVER_USUAL_DB = 10.0
_USUAL_ANSWERS = 9
_MOST_TALKED_OVER = frames_in(0.1)
_HIGHEST_RATE_HZ = 32_000


class Fault(StrEnum):
    """A problem with an utterance that the listener knows of and the judge cannot hear. Values are logged."""

    UNPLUGGED = "the microphone was unplugged"
    LOST_SAMPLES = "the microphone lost samples"
    TALK = "other voices or noise in the room"
    EARLY = "cut off: said while the game was still speaking"


@dataclass(frozen=True)
class Expectation:
    """What the game is listening for."""

    is_whole: Callable[[Floats, float], bool]
    """Given 16 kHz samples and the seconds of quiet at their end, says whether they hold the whole answer.

    When the quiet is given as 0, it must say so only if that is beyond doubt.
    """
    shortest_pause_s: float = 0.0
    """`is_whole` is not asked sooner than this."""
    pause_s: float = 1.25
    """A pause this long ends the utterance, whole or not."""
    longest_s: float = 6.0
    sustained: bool = False
    """Whether a held sound is expected, for which running to `longest_s` is no fault."""


@dataclass(frozen=True)
class Utterance:
    samples: Floats
    """At 16 kHz."""
    ended_at_s: float
    fault: Fault | None = None
    doubt: Fault | Reason | None = None
    """Something that may have spoiled a good try. If it is set, a miss must not be counted."""
    after_talk: bool = False
    """Whether other speech came just before, so that this utterance may be more of that talk."""
    wide: tuple[Floats, int] | None = field(default=None, repr=False)

    @property
    def recording(self) -> Floats:
        """The sound to store, at the device's rate up to 32 kHz, so that fricatives are whole."""
        return self.wide[0] if self.wide else self.samples

    @property
    def rate_hz(self) -> int:
        return self.wide[1] if self.wide else RATE_HZ


class Endpointer:
    """Finds utterances in the frames of one open microphone."""

    def __init__(self, echo: PlayedSounds, rate_hz: float) -> None:
        self.tape = Tape(rate_hz)
        self.room = Room()
        self.echoes = EchoFinder(echo, self.tape)
        self._expectation: Expectation | None = None
        self._opened_at_s = 0.0
        self._handled_until = 0
        """Frames before this one have been dealt with."""
        self._stretch: Stretch | None = None
        self._usual_db: list[float] = []
        self._pressed_at_s: float | None = None
        self._released_at_s: float | None = None

    @property
    def in_word(self) -> bool:
        return self._expectation is not None and (self._stretch is not None or self._pressed_at_s is not None)

    def expect(self, expectation: Expectation | None, at_s: float) -> None:
        """Listens from a little before `at_s` on, for as many utterances as come; None stops."""
        self._expectation, self._opened_at_s, self._stretch = expectation, at_s, None
        if expectation:
            self.echoes.catch_up()
        if self._released_at_s is not None:
            self._pressed_at_s = self._released_at_s = None

    def hold(self, down: bool, at_s: float) -> None:
        """The talk key went down or up. While it is down, all sound is the answer. A tap changes nothing."""
        if down:
            if self._pressed_at_s is None or self._released_at_s is not None:
                self._pressed_at_s, self._released_at_s = at_s, None
        elif (
            self._pressed_at_s is not None and self.in_word and at_s - self._pressed_at_s >= _SHORTEST_HOLD_S
        ):
            self._released_at_s = at_s
        else:
            self._pressed_at_s = None

    def interrupt(self) -> Utterance | None:
        """Stops listening because the microphone has gone, and returns any utterance that was cut off."""
        self.echoes.catch_up()
        stretch = self._find() if self._expectation else None
        cut = self._finish(stretch, Fault.UNPLUGGED) if stretch else None
        self._expectation = None
        return cut

    def feed(self, frame: Frame) -> Utterance | None:
        tape = self.tape
        tape.append(frame)
        self.echoes.follow()
        if tape.count % _ROOM_EVERY == 0:
            self.room = Room.of(tape, self._stretch.first if self._stretch else tape.count)
        if self._expectation is None or tape.count < _SETTLING or frame.at_s < self._opened_at_s:
            return None
        self._stretch = self._find()
        if self._pressed_at_s is not None:
            return self._while_held(frame.at_s)
        if self._stretch is None:
            self._handled_until = max(self._handled_until, tape.count - _UNDECIDED)
        elif self._is_due(self._stretch, self._expectation):
            self.echoes.catch_up()
            self._stretch = self._find()
            return self._decide(self._stretch, self._expectation) if self._stretch else None
        return None

    def _find(self) -> Stretch | None:
        since = max(self._handled_until, self.tape.number_at(self._opened_at_s) - _LOOK_BACK)
        return Stretch.find(self.tape, self.room, since)

    def _while_held(self, now_s: float) -> Utterance | None:
        released = self._released_at_s is not None and now_s > self._released_at_s + _AFTER_RELEASE_S
        began_s = max(self._opened_at_s, self._pressed_at_s or 0.0)
        if not released and frames_in(now_s - began_s) < _LONGEST_HOLD:
            return None
        self._pressed_at_s = self._released_at_s = None
        self.echoes.catch_up()
        self._handled_until = max(self._handled_until, self.tape.number_at(began_s) - _LOOK_BACK)
        stretch = self._find()
        if stretch is None or stretch.spoken < _SHORTEST:
            return self._skip_to_now()
        return self._finish(stretch, Fault.EARLY if self._began_early(stretch) else None, held=True)

    def _is_due(self, stretch: Stretch, expectation: Expectation) -> bool:
        """Whether anything could be decided now."""
        if stretch.spoken < _SHORTEST:
            return stretch.pause >= _CLICK_OVER
        is_too_long = stretch.length >= frames_in(expectation.longest_s)
        if is_too_long or stretch.pause >= frames_in(expectation.pause_s):
            return True
        if stretch.pause < frames_in(expectation.shortest_pause_s):
            return False
        often = (
            not expectation.shortest_pause_s
            and stretch.spoken < _LONGEST_ASKED_OFTEN
            and stretch.pause < _ASK_AFTER_PAUSE[1]
        )
        return stretch.pause in _ASK_AFTER_PAUSE or (often and stretch.fallen in _ASK_AFTER_FALL)

    def _decide(self, stretch: Stretch, expectation: Expectation) -> Utterance | None:
        if not self._is_due(stretch, expectation):
            return None
        over_by = self.tape.count - stretch.pause - self.tape.number_at(self._opened_at_s)
        early = self._began_early(stretch)
        if stretch.spoken < _SHORTEST or (early and over_by < _EARLY_OVER_BY):
            return self._skip_to_now() if stretch.pause >= _ASK_AFTER_PAUSE[0] else None
        fault = Fault.EARLY if early else Fault.TALK if stretch.is_mid_talk else None
        if stretch.pause >= frames_in(expectation.pause_s):
            return self._finish(stretch, fault, is_answer=expectation.sustained)
        if stretch.length >= frames_in(expectation.longest_s):
            endless = None if expectation.sustained else Fault.TALK
            return self._finish(stretch, fault or endless, is_answer=expectation.sustained)
        # "Go on, say it... ring": what came after the last long pause may be the answer by itself.
        last = stretch.last_part() if stretch.pause in _ASK_AFTER_PAUSE[1:] else None
        trials = [(stretch, 0.0), (last, 0.0)] if last else []
        for part, quiet_s in [*trials, (stretch, stretch.quiet * FRAME_S)]:
            is_spoiled = fault and part is stretch
            if not is_spoiled and expectation.is_whole(self.tape.sound(part.kept()), quiet_s):
                return self._finish(part, None)
        return None

    def _began_early(self, stretch: Stretch) -> bool:
        opened = self.tape.number_at(self._opened_at_s)
        return stretch.is_mid_talk and stretch.first < opened and self.room.talk_db is None

    def _skip_to_now(self) -> Utterance | None:
        self._handled_until, self._stretch = self.tape.count, None
        return None

    def _finish(
        self, stretch: Stretch, fault: Fault | None, *, is_answer: bool = True, held: bool = False
    ) -> Utterance:
        """Makes the utterance. Unless it is a faultless answer, its frames count as the room's sound."""
        tape, kept = self.tape, stretch.kept()
        self._skip_to_now()
        frames = tape.frames(stretch.strong())
        clipped = sum(frame.clipped for frame in frames) / len(frames)
        if any(frame.lost for frame in tape.frames(range(stretch.first, tape.count))):
            fault = fault or Fault.LOST_SAMPLES
        elif stretch.talked_over() > _MOST_TALKED_OVER:
            fault = fault or Fault.EARLY
        doubt: Fault | Reason | None = Fault.TALK if stretch.is_over_talk or self.room.is_busy else None
        if clipped > _SOME_CLIPPED or self._is_shout(stretch.peak_db):
            doubt = Reason.CLIPPED
        if is_answer and not fault:
            tape.is_answer[rows(stretch.first, tape.count)] = True
            self._usual_db = [*self._usual_db, stretch.peak_db][-_USUAL_ANSWERS:]
        rate_hz = round(min(tape.rate_hz, _HIGHEST_RATE_HZ))
        return Utterance(
            tape.sound(kept),
            tape.time_of(tape.count - stretch.pause),
            fault,
            doubt,
            not held and stretch.is_after_talk,
            (tape.sound(kept, rate_hz), rate_hz),
        )

    def _is_shout(self, peak_db: float) -> bool:
        usual_db = median(self._usual_db) if self._usual_db else np.inf
        return peak_db > min(_SHOUT_DB, max(_RAISED_DB, usual_db + _SHOUT_OVER_USUAL_DB))
