"""Which channel of a recording holds the speech."""

import numpy as np
from numpy.typing import NDArray

_FRAME_S = 0.02
_SHORTEST_WORD_FRAMES = 5  # so that a click does not pass for a word


def level_of(sound: NDArray[np.float32]) -> NDArray[np.float32]:
    """The level along the last axis, measured on the sample differences to all but remove mains hum."""
    return np.diff(sound).std(axis=-1)


def most_speechlike(levels: NDArray[np.float32]) -> int:
    """From (channels, frames) of `level_of`, the channel that rises furthest above its own background.

    A hum or a hiss may be louder than the speech, but is steady. Averaging the channels would keep that
    noise, halve a one-sided recording, and cancel one whose channels are in opposite phase.
    """
    ordered = np.sort(levels)
    loud, background = ordered[:, -_SHORTEST_WORD_FRAMES:][:, 0], ordered[:, levels.shape[1] // 10]
    rise = loud - 2 * background
    # A held sound may fill the whole recording, and then nothing rises.
    return int((rise if rise.max() > 0 else loud).argmax())


def speech_channel(sound: NDArray[np.float32], rate_hz: float) -> NDArray[np.float32]:
    """The channel of a (samples, channels) recording that holds the speech."""
    frame = round(_FRAME_S * rate_hz)
    count, channel = len(sound) // frame, 0
    if sound.shape[1] > 1 and count:
        channel = most_speechlike(level_of(sound.T[:, : count * frame].reshape(-1, count, frame)))
    return np.ascontiguousarray(sound[:, channel])
