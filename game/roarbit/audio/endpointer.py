"""Finds where the child's answer starts and ends. Pure: frames in, utterances out, no clock of its own."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from roarbit.audio.echo import LATEST_S, EchoGuard
from roarbit.audio.frames import Frame, frames_in, join
from roarbit.audio.room import Room
from roarbit_scoring.acoustics.samples import Floats

_LEAD = frames_in(0.3)
"""Kept from before the first loud frame, for soft starts such as f and th."""
_CALM = frames_in(0.08)
"""A word begins out of quiet. Sound that was already under way is an echo, or somebody else."""
_SHORTEST = frames_in(0.1)
_CLICK_OVER = frames_in(0.25)
_SHORTEST_HOLD_S = 0.25
_AFTER_RELEASE_S = 0.15
_LONGEST_HOLD = frames_in(20)
_BELOW_PEAK_DB = 28.0
_ASK_AFTER = (frames_in(0.1), frames_in(0.2), frames_in(0.4))
"""The pauses at which the scorer is asked whether the word is whole."""
_MOST_CLIPPED = 0.04
_CLEAR_OF_TALK_DB = 4.0


class Fault(StrEnum):
    """Why an utterance must not be judged. The value is the reason that the log gives."""

    UNPLUGGED = "the microphone was unplugged"
    LOST_SAMPLES = "the microphone lost samples"
    CLIPPED = "too loud for the microphone (clipped)"
    NOISY = "other voices or noise in the room"


@dataclass(frozen=True)
class Expectation:
    """What the game is listening for."""

    is_complete: Callable[[Floats], bool]
    pause_s: float = 0.9
    """A pause this long ends the utterance, whole or not."""
    longest_s: float = 6.0
    sustained: bool = False
    """A held sound: it may run to `longest_s`, and is not cut at a wobble."""


@dataclass(frozen=True)
class Utterance:
    samples: Floats
    ended_at_s: float
    fault: Fault | None = None


class Endpointer:
    def __init__(self, echo: EchoGuard) -> None:
        self.room = Room()
        self._echo = echo
        self._expectation: Expectation | None = None
        self._opened_at_s = 0.0
        self._lead: deque[Frame] = deque(maxlen=_LEAD)
        self._word: list[Frame] = []
        self._calm = 0
        self._pause = 0
        self._peak_db = 0.0
        self._pressed_at_s: float | None = None
        self._released_at_s: float | None = None

    @property
    def in_word(self) -> bool:
        return bool(self._word)

    def latest(self, seconds: float) -> Floats:
        return join([*self._lead, *self._word][-frames_in(seconds) :])

    def expect(self, expectation: Expectation | None, at_s: float) -> None:
        """Listens from `at_s` on, for as many utterances as come; None stops."""
        self._expectation, self._opened_at_s = expectation, at_s
        self._word = []
        if self._released_at_s is not None:
            self._pressed_at_s = self._released_at_s = None

    def hold(self, down: bool, at_s: float) -> None:
        """While the talk key is down, everything is the answer. A mere tap changes nothing."""
        if down:
            self._pressed_at_s, self._released_at_s = at_s, None
        elif self._pressed_at_s is not None and self._word and at_s - self._pressed_at_s >= _SHORTEST_HOLD_S:
            self._released_at_s = at_s
        else:
            self._pressed_at_s = None

    def interrupt(self) -> Utterance | None:
        """The microphone has gone."""
        cut = Utterance(join(self._word), self._word[-1].at_s, Fault.UNPLUGGED) if self._word else None
        self._word, self._calm = [], 0
        self._lead.clear()
        self.room = Room()
        return cut

    def feed(self, frame: Frame) -> Utterance | None:
        if self._echo.sounding(frame.at_s):
            self._word = []
            self._pass_over(frame)
        elif self._expectation is None or frame.at_s < self._opened_at_s:
            self._hear_room(frame)
        elif self._word:
            return self._continue(frame, self._expectation)
        elif self._pressed_at_s is not None or (self._is_loud(frame) and self._calm >= _CALM):
            self._word, self._pause, self._peak_db = [frame], 0, frame.level_db
        else:
            self._hear_room(frame)
        return None

    def _is_loud(self, frame: Frame) -> bool:
        return frame.level_db > self.room.speech_db

    def _hear_room(self, frame: Frame) -> None:
        if not (self._is_loud(frame) and self._echo.sounding(frame.at_s, late_s=LATEST_S)):
            self.room.hear(frame.level_db)
        self._pass_over(frame)

    def _pass_over(self, frame: Frame) -> None:
        if self._is_loud(frame):
            self._calm = 0
            self._lead.clear()
        else:
            self._calm += 1
            self._lead.append(frame)

    def _continue(self, frame: Frame, expectation: Expectation) -> Utterance | None:
        self._word.append(frame)
        self._peak_db = max(self._peak_db, frame.level_db)
        speaking = frame.level_db > max(self.room.speech_db - 3, self._peak_db - _BELOW_PEAK_DB)
        self._pause = 0 if speaking else self._pause + 1

        if self._pressed_at_s is not None:
            released = self._released_at_s is not None and frame.at_s > self._released_at_s + _AFTER_RELEASE_S
            if not released and len(self._word) < _LONGEST_HOLD:
                return None
            self._pressed_at_s = self._released_at_s = None
            return self._finish(held=True)
        if len(self._word) >= frames_in(expectation.longest_s):
            return self._finish(background=not expectation.sustained, endless=not expectation.sustained)
        if len(self._word) - self._pause < _SHORTEST:
            if self._pause >= _CLICK_OVER:
                self._discard()
        elif self._pause >= frames_in(expectation.pause_s):
            return self._finish(background=not expectation.sustained)
        elif self._pause in _ASK_AFTER and not expectation.sustained:
            self._drop_echo()
            if self._word and expectation.is_complete(join([*self._lead, *self._word])):
                return self._finish()
        return None

    def _discard(self) -> None:
        frames, self._word = self._word, []
        for frame in frames:
            self._hear_room(frame)

    def _drop_echo(self) -> None:
        first = next((index for index, frame in enumerate(self._word) if self._is_loud(frame)), 0)
        until_s = self._echo.echo_until(join(self._word[first:]), self._word[first].at_s)
        if until_s is None:
            return
        self._lead.clear()
        self._word = [frame for frame in self._word if frame.at_s > until_s]
        if sum(map(self._is_loud, self._word)) < _SHORTEST:
            self._discard()

    def _finish(
        self, *, held: bool = False, background: bool = False, endless: bool = False
    ) -> Utterance | None:
        """`background`: it was not the word, so it may be the room, which should learn it."""
        self._drop_echo()
        if not self._word:
            return None
        frames = [*self._lead, *self._word]
        fault = self._fault(held=held, endless=endless)
        ended_at_s = self._word[max(0, len(self._word) - 1 - self._pause)].at_s
        if background or fault is Fault.NOISY:
            self._discard()
        else:
            self._word, self._calm = [], self._pause
        self._lead.clear()
        return Utterance(join(frames), ended_at_s, fault)

    def _fault(self, *, held: bool, endless: bool) -> Fault | None:
        if any(frame.lost for frame in self._word):
            return Fault.LOST_SAMPLES
        strong = [frame.clipped for frame in self._word if frame.level_db > self._peak_db - 10]
        if strong and sum(strong) / len(strong) > _MOST_CLIPPED:
            return Fault.CLIPPED
        drowned = self.room.talk_db is not None and self._peak_db < self.room.speech_db + _CLEAR_OF_TALK_DB
        return Fault.NOISY if endless or (drowned and not held) else None
