"""An alien says a good try back, in the child's own voice made alien."""

import numpy as np

from roarbit.audio.speaker import Clip
from roarbit.play.draw.alien import Alien
from roarbit.play.shell.narrator import Narrator
from roarbit.play.shell.story import Story
from roarbit.turns.engine import Turn

_ONE_TRY_IN = 6
"""One try in this many is said back: often enough to hope for, too seldom to slow the practice."""
_LONGEST_S = 1.6
_PITCH = 1.16
_WOBBLE_HZ, _WOBBLE_S = 7.0, 0.0014


def made_alien(clip: Clip) -> Clip:
    """Higher, with a wobble of 6% in pitch. Nothing is filtered, so the sound stays as the child made it."""
    times = np.arange(len(clip.samples)) / clip.rate_hz
    wobbled = np.interp(times + _WOBBLE_S * np.sin(2 * np.pi * _WOBBLE_HZ * times), times, clip.samples)
    return Clip(wobbled.astype(np.float32), clip.rate_hz).levelled().pitched(_PITCH)


def say_back(narrator: Narrator, alien: Alien, turn: Turn) -> Story[None]:
    """Call this after any reply. It says back only an occasional try that was short and praised."""
    if turn.samples is None or not (turn.reply and turn.reply.praise and turn.attempt):
        return
    clip = Clip(turn.samples)
    if not turn.attempt.counts or turn.seat.mission.done % _ONE_TRY_IN != 2 or clip.seconds > _LONGEST_S:
        return
    for _ in narrator.play(made_alien(clip)):
        alien.voice_level = narrator.loudness
        yield
    alien.voice_level = 0.0
