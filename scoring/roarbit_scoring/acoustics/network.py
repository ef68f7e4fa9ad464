"""The frame network, on numpy: sound in, phone probabilities and formants out, 50 times a second."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.conditions import DECIBEL_FIELDS, Conditions, with_measured_clipping
from roarbit_scoring.acoustics.encoder import WINDOW_FRAMES, encode
from roarbit_scoring.acoustics.layers import dense, load_weights, sigmoid, softmax
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.acoustics.spectra import LOUDEST, audible, log_mel
from roarbit_scoring.phonetics.phones import PHONE_INDEX, PHONES, SILENCE

FRAME_S = 0.02
FRAME_SAMPLES = round(FRAME_S * RATE_HZ)
PITCH, F2, F3, F3_SHARE = range(4)
OUTPUT_ENDS = (len(PHONES), len(PHONES) + 4)
"""The output layer gives the phones, then the measures, and then the conditions."""
_SILENCE_LOGIT = 12
_SURELY_SPEECH, _MARGIN_FRAMES = 0.7, 14
_LOUD_LEVEL, _BRIEF_FRAMES = LOUDEST - 15 / 40, 14  # within 15 dB of the peak


@dataclass(frozen=True)
class Frames:
    """Every array but the samples has one row a frame."""

    phones: Floats
    """Probabilities of `PHONES`."""
    measures: Floats
    """Logarithms of pitch, F2 and F3 in Hz, and of F3 over the speaker's vowel F3."""
    hidden: Floats
    """The last hidden layer, on which attempts are compared with exemplars."""
    levels: Floats
    """The level of the loudest band, in the units of `log_mel`."""
    conditions: Conditions
    samples: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    """The recording, with `lead_s` of silence added in front so that it begins where the frames do."""
    lead_s: float = 0.0

    @cached_property
    def speech(self) -> Floats:
        return 1 - self.phones[:, PHONE_INDEX[SILENCE]]

    @property
    def is_brief(self) -> bool:
        """Whether the sound is loud for no longer than a noise filter takes to silence a held sound."""
        return int(np.count_nonzero(self.levels > _LOUD_LEVEL)) < _BRIEF_FRAMES

    @property
    def silent_s(self) -> float:
        """The time since speech ended. The network does not count a voice's echo as speech."""
        return float(np.argmax(np.append(self.speech[::-1], 1) > 0.5)) * FRAME_S


class Network:
    def __init__(self, path: Path) -> None:
        self._weights = load_weights(path)

    def read(self, mel: Floats, before: int = 0, after: int = 0) -> Frames:
        """Runs the network on a log-mel spectrum, and adds `before` and `after` frames of silence."""
        weights, own = self._weights, slice(before, before + len(mel) // 2)
        hidden = np.zeros((own.stop + after, len(weights["head.weight"])), np.float32)
        levels = np.zeros(len(hidden), np.float32)
        hidden[own], levels[own] = encode(weights, mel), mel.reshape(len(mel) // 2, -1).max(axis=1)
        logits, measures, conditions = np.hsplit(dense(weights, "head", hidden), OUTPUT_ENDS)
        logits[:before, PHONE_INDEX[SILENCE]] = logits[own.stop :, PHONE_INDEX[SILENCE]] = _SILENCE_LOGIT
        phones = softmax(logits)
        overall = np.average(conditions[own], axis=0, weights=1.1 - phones[own, PHONE_INDEX[SILENCE]])
        overall[DECIBEL_FIELDS:] = sigmoid(overall[DECIBEL_FIELDS:])
        return Frames(phones, measures, hidden, levels, Conditions(*overall.tolist()))

    def frames(self, samples: Floats) -> Frames:
        """Runs the network on samples, with the same result however they are padded or shifted.

        Exact silence at the ends is skipped, and the frames are laid out from the loudest sample. A long
        recording with much non-speech around the speech is run again without it, so that no window cuts the
        word.
        """
        sounding = np.flatnonzero(samples)
        first, end = (int(sounding[0]), int(sounding[-1]) + 1) if len(sounding) else (0, len(samples))
        sound = samples[first:end] - samples[first:end].mean()
        early = -int(np.abs(sound).argmax()) % FRAME_SAMPLES
        mel = log_mel(np.concatenate([np.zeros(early, np.float32), sound]))
        lead = (early - first) % FRAME_SAMPLES
        before, count = (lead + first - early) // FRAME_SAMPLES, (lead + len(samples)) // FRAME_SAMPLES

        def read(start: int, stop: int) -> Frames:
            return self.read(mel[2 * start : 2 * stop], before + start, max(count - before - stop, 0))

        heard = audible(mel)
        frames = read(heard.start, heard.stop)
        spoken = np.flatnonzero(frames.speech > _SURELY_SPEECH) - before
        if len(spoken) and heard.stop - heard.start > WINDOW_FRAMES:
            start, stop = (
                max(spoken[0] - _MARGIN_FRAMES, heard.start),
                min(spoken[-1] + _MARGIN_FRAMES, heard.stop),
            )
            if heard.stop - heard.start - (stop - start) > _MARGIN_FRAMES:
                frames = read(int(start), int(stop))
        aligned = np.concatenate([np.zeros(lead, np.float32), samples])
        voice = aligned[np.repeat(frames.speech > 0.5, FRAME_SAMPLES)[: len(aligned)].nonzero()]
        conditions = with_measured_clipping(frames.conditions, voice)
        return replace(frames, samples=aligned, lead_s=lead / RATE_HZ, conditions=conditions)
