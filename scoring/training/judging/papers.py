"""Fits the regressions of the two papers' methods, and sets their pass lines."""

from dataclasses import replace

import numpy as np

from roarbit_scoring.acoustics.network import Network
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.alignment.aligner import Aligner
from roarbit_scoring.phonetics.sounds import Sound
from roarbit_scoring.phonetics.transcription import transcribe
from roarbit_scoring.verdict.calibration import Regression
from roarbit_scoring.verdict.hearing import hear
from roarbit_scoring.verdict.methods import METHODS, OWN_METHOD, Methods
from training.judging.fitting import fit_regression
from training.judging.sound_judge import PRAISED_ERRORS
from training.sets.cases import sets_of
from training.sets.clips import Speakers

_CLIPS = 60  # for each kind of place; the regressions are small, and the Yeung method is slow
_INPUTS = ("ratio_", "template_")


def fit_papers(
    network: Network, aligner: Aligner, methods: Methods, speakers: Speakers, sound: Sound
) -> dict[str, Regression]:
    speakers.rng = np.random.default_rng(sound.order)
    hearings, wanted = [], []
    for clip in sets_of(speakers, sound).right_and_wrong(_CLIPS * len(sound.kinds)):
        frames = network.frames(np.pad(clip.samples, RATE_HZ // 8))
        heard = hear(aligner, frames, transcribe(clip.word, sound.name, clip.pronunciation or None))
        if len(heard.evidence) == 1:
            hearings.append(heard)
            wanted.append(clip.expect == "good")
    fitted = {}
    for method in set(METHODS) - {OWN_METHOD}:
        measured = (methods.remeasure(each, method, sound.name).evidence[0].values for each in hearings)
        values = [
            {name: value for name, value in each.items() if name.startswith(_INPUTS)} for each in measured
        ]
        regression = fit_regression(values, np.array(wanted))
        errors = [regression(each) for each, is_right in zip(values, wanted, strict=True) if not is_right]
        line = float(np.quantile(errors, 1 - PRAISED_ERRORS))
        fitted[method] = replace(regression, intercept=round(regression.intercept - line, 4))
    return dict(sorted(fitted.items()))
