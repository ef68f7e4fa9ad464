"""What a few seconds of listening say about a microphone and its room."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from roarbit.audio import advice
from roarbit.audio.echo import LATEST_S, RING_S, EchoGuard
from roarbit.audio.frames import FRAME_S, Frame, frames_in, join
from roarbit.audio.room import Room
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

_LOUD_ROOM_DB = -35
_MOST_CLIPPED = 0.01
_LONGEST_GAP_S = 0.6
_LATE_FROM_S = 0.25


class Finding(NamedTuple):
    is_fine: bool
    text: str


def of_room(frames: Sequence[Frame], until_s: float) -> Iterator[Finding]:
    """`frames` were heard while nothing was played, up to `until_s` if all went well."""
    if not frames or frames[-1].at_s < until_s - _LONGEST_GAP_S:
        yield Finding(False, f"The microphone stopped sending sound; is it unplugged? {advice.NO_MICROPHONE}")
        return
    if not any(frame.samples.any() for frame in frames):
        yield Finding(
            False, f"{advice.ONLY_ZEROS} A headset that silences quiet rooms does this too, harmlessly."
        )
        return
    room = Room()
    for frame in frames:
        room.hear(frame.level_db)
    if any(frame.lost for frame in frames):
        yield Finding(False, "The microphone lost samples. Close other programs, or try another USB port.")
    if np.mean([frame.clipped for frame in frames]) > _MOST_CLIPPED:
        yield Finding(False, "The microphone is clipping. Turn its level down in the sound settings.")
    elif room.talk_db is not None:
        yield Finding(
            False, "Voices or a television can be heard. Turn it off, or hold the space bar to talk."
        )
    elif room.noise_db > _LOUD_ROOM_DB:
        yield Finding(False, "The room is noisy. Move away from fans, or turn the microphone's level down.")
    else:
        yield Finding(True, f"The room is quiet enough ({room.noise_db:.0f} dB).")


def of_echo(frames: Sequence[Frame], played: Floats, at_s: float) -> Finding:
    """`frames` were heard from `at_s` on, when `played` began."""
    echo = EchoGuard()
    echo.played(played, at_s)
    ends_s = at_s + len(played) / RATE_HZ
    later = [frame for frame in frames if frame.at_s > at_s + LATEST_S]
    for first in range(0, len(later) - frames_in(0.35), frames_in(0.2)):
        if until_s := echo.echo_until(join(later[first:]), later[first].at_s - FRAME_S):
            late_s = until_s - ends_s - RING_S
            wait = " A child may have to wait a moment after each word; wired headphones avoid that."
            heard = (
                f"The microphone hears the speaker {late_s * 1000:.0f} ms late. The game ignores that echo."
            )
            return Finding(True, heard + wait * (late_s >= _LATE_FROM_S))
    return Finding(
        True, "The microphone does not hear the speaker. If you did not hear it either, turn it up."
    )
