"""What a few seconds of listening say about a microphone and its room."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from roarbit.audio import advice
from roarbit.audio.echo import PlayedSounds
from roarbit.audio.endpointer import Endpointer
from roarbit.audio.frames import Frame
from roarbit_scoring.acoustics.samples import Floats

_LOUD_ROOM_DB = -35
_MOST_CLIPPED = 0.01
_LONGEST_GAP_S = 0.6
_LATE_FROM_S = 0.25


class CheckResult(NamedTuple):
    is_fine: bool
    text: str


def _endpointer_fed(frames: Sequence[Frame], rate_hz: float, echo: PlayedSounds) -> Endpointer:
    endpointer = Endpointer(echo, rate_hz)
    for frame in frames:
        endpointer.feed(frame)
    return endpointer


def check_room(frames: Sequence[Frame], rate_hz: float, until_s: float) -> Iterator[CheckResult]:
    """Checks the microphone and room. `frames` have nothing playing, and should reach `until_s`."""
    if not frames or frames[-1].at_s < until_s - _LONGEST_GAP_S:
        yield CheckResult(
            False, f"The microphone stopped sending sound; is it unplugged? {advice.NO_MICROPHONE}"
        )
        return
    if not any(frame.samples.any() for frame in frames):
        yield CheckResult(
            False, f"{advice.ONLY_ZEROS} A headset that silences quiet rooms does this too, harmlessly."
        )
        return
    room = _endpointer_fed(frames, rate_hz, PlayedSounds()).room
    if any(frame.lost for frame in frames):
        yield CheckResult(
            False, "The microphone lost samples. Close other programs, or try another USB port."
        )
    if np.mean([frame.clipped for frame in frames]) > _MOST_CLIPPED:
        yield CheckResult(False, "The microphone is clipping. Turn its level down in the sound settings.")
    elif room.talk_db is not None:
        yield CheckResult(
            False, "Voices or a television can be heard. Turn it off, or hold the space bar to talk."
        )
    elif room.noise_db > _LOUD_ROOM_DB:
        yield CheckResult(
            False, "The room is noisy. Move away from fans, or turn the microphone's level down."
        )
    else:
        yield CheckResult(True, f"The room is quiet enough ({room.noise_db:.0f} dB).")


def check_echo(frames: Sequence[Frame], rate_hz: float, played: Floats, at_s: float) -> CheckResult:
    """Checks whether the microphone hears the speaker. `played` and `frames` both began at `at_s`."""
    echo = PlayedSounds()
    echo.played(played, at_s)
    if (late_s := _endpointer_fed(frames, rate_hz, echo).echoes.late_s) is None:
        return CheckResult(
            True, "The microphone does not hear the speaker. If you did not hear it either, turn it up."
        )
    heard = (
        f"The microphone hears the speaker {max(late_s, 0) * 1000:.0f} ms late. The game ignores that echo."
    )
    wait = " Words will sound later than their pictures move; wired headphones avoid that."
    return CheckResult(True, heard + wait * (late_s >= _LATE_FROM_S))
