"""The trained judge: small networks that turn an alignment into calibrated probabilities.

`PromptJudge` is shared, and says whether the speech was the prompt and whether it was finished. Each sound
has a `SoundJudge`, which says what was said in its place and whether the recording is clear enough to tell.
`training.judging` trains them.
"""

import zlib
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from roarbit_scoring.acoustics.conditions import IDEAL, Conditions
from roarbit_scoring.acoustics.layers import dense, gelu, load_weights, sigmoid, softmax
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics.sounds import Sound
from roarbit_scoring.results import CLOSE_FROM, GOOD_FROM
from roarbit_scoring.verdict.calibration import Calibration, Regression
from roarbit_scoring.verdict.evidence import Evidence
from roarbit_scoring.verdict.match import Match

OTHER, BEGUN, WHOLE = range(3)
# Quality is the log odds of a right sound, minus the pass line. These qualities score 0, 40, 70 and 100.
_QUALITY_KNOTS = (-11.0, -2.2, 0.0, 4.5)
STRICTNESS_STEP = 0.9


def score_of(quality: float) -> float:
    """The score from 0 to 100, rounded down to one decimal so that it never crosses a verdict's line."""
    return int(10 * np.interp(quality, _QUALITY_KNOTS, (0, CLOSE_FROM, GOOD_FROM, 100))) / 10


class PromptJudge:
    def __init__(self, path: Path) -> None:
        self._weights = load_weights(path)

    def __call__(self, match: Match) -> Floats:
        """The probabilities of `OTHER` speech, a prompt only `BEGUN`, and the `WHOLE` prompt."""
        weights = self._weights
        phones = gelu(dense(weights, "phone2", gelu(dense(weights, "phone1", match.phones))))
        mean = phones.mean(axis=0)
        pooled = np.concatenate([mean, phones.max(axis=0), mean * len(phones) ** 0.5, match.whole])
        return softmax(dense(weights, "out", gelu(dense(weights, "whole", pooled))))


def outcomes(sound: Sound) -> list[str]:
    """What the judge may hear at a place: the sound, and then each error."""
    return [sound.name, *sound.rival_names, "nothing"]


def possible(sound: Sound, kind: str) -> np.ndarray:
    """Which of the `outcomes` this kind of place can have."""
    return np.array([name == sound.name or name in sound.kinds[kind].rivals for name in outcomes(sound)])


def clearness_values(conditions: Conditions, *, held: bool) -> dict[str, float]:
    """The inputs of `Calibration.clearness`, each zero for an ideal recording.

    `held` matters because a noise filter takes a held sound for noise, but lets words through.
    """
    return {
        "echo": max(IDEAL.clarity_db - conditions.clarity_db, 0) ** 2 / 100,
        "noise": max(IDEAL.above_noise_db - conditions.above_noise_db, 0) ** 3 / 8000,
        "narrow": conditions.narrow,
        "clipped": conditions.clipped,
        "filtered": conditions.filtered,
        "filtered_hold": conditions.filtered * held,
    }


def can_tell(clearness: Regression, conditions: Conditions, *, held: bool) -> float:
    """The probability that a verdict which an ideal recording would get right is also right in this one."""
    odds = [clearness(clearness_values(each, held=held)) for each in (conditions, IDEAL)]
    return float(np.divide(*sigmoid(np.array(odds))))


class SoundJudge:
    def __init__(self, sound: Sound, folder: Path) -> None:
        self._sound, self._weights = sound, load_weights(folder / "judge.npz")
        self.calibration = Calibration.load(folder)
        self.can_tell = partial(can_tell, self.calibration.clearness)
        self.version = f"{zlib.crc32(msgspec.json.encode(self.calibration)):08x}"
        """A checksum of the calibration, which is remade whenever any other part of the model changes."""

    def __call__(self, evidence: Evidence) -> dict[str, float]:
        """The probability of each of the `outcomes`."""
        values = np.array([*evidence.values.values()], np.float32)
        logits = dense(self._weights, "out", gelu(dense(self._weights, "in", values))).astype(float)
        chances = softmax(np.where(possible(self._sound, evidence.place.kind), logits, -np.inf))
        return dict(zip(outcomes(self._sound), chances.tolist(), strict=True))

    def quality(self, chances: dict[str, float]) -> float:
        """The log odds of a right sound minus the pass line, before strictness and adaptation."""
        right = chances[self._sound.name]
        return float(np.log((right + 1e-9) / (1 + 1e-9 - right))) - self.calibration.pass_line

    def chance_right(self, quality: float) -> float:
        """The probability of a right sound that has this quality."""
        return float(sigmoid(np.array(quality + self.calibration.pass_line)))
