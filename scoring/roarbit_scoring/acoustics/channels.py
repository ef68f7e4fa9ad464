"""Which channel of a recording holds the speech."""

import numpy as np
from numpy.typing import NDArray

_FRAME_S = 0.02
_SHORTEST_WORD_FRAMES = 5  # so that a click does not pass for a word


def speech_channel(sound: NDArray[np.float32], rate_hz: float) -> NDArray[np.float32]:
    """From (samples, channels), the one that rises furthest above its own background.

    A hum or a hiss may be louder than the speech, but is steady. A mean of the channels would keep it,
    halve a one-sided recording, and cancel one whose channels are in opposite phase.
    """
    frame = round(_FRAME_S * rate_hz)
    count = (len(sound) - 1) // frame
    if sound.shape[1] == 1 or count < _SHORTEST_WORD_FRAMES:
        return np.ascontiguousarray(sound[:, 0])
    slopes = np.diff(sound.T)[:, : count * frame]  # which all but removes mains hum
    levels = np.sort(slopes.reshape(len(slopes), count, frame).std(axis=2))
    loud, background = levels[:, -_SHORTEST_WORD_FRAMES], levels[:, count // 10]
    rise = loud - 2 * background
    # A held sound may fill the whole recording, and then nothing rises.
    return np.ascontiguousarray(sound[:, (rise if rise.max() > 0 else loud).argmax()])
