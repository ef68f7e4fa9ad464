"""Samples and a word in, a result out."""

import zlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from roarbit_assets import ROOT
from roarbit_scoring.acoustics.network import Frames
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats, UnusableAudioError, to_mono
from roarbit_scoring.phonetics.transcription import Transcription, transcribe
from roarbit_scoring.results import Result, SoundScore, Verdict
from roarbit_scoring.verdict import usability
from roarbit_scoring.verdict.calibration import STRICTNESS_STEP, Regression, load_regressions, score_of
from roarbit_scoring.verdict.evidence import Evidence
from roarbit_scoring.verdict.hearing import Ear, Hearing
from roarbit_scoring.verdict.identity import Identity, Match
from roarbit_scoring.verdict.methods import OWN_METHOD, Methods, regression_name
from roarbit_scoring.verdict.voices import voice_of

if TYPE_CHECKING:
    from roarbit_scoring.verdict.adaptation import Adaptation

Judge = Callable[[Evidence], float]
"""The quality of one place; the pass line is at zero."""

_SPOILED_FROM = 2.0  # nats by which a spoiler beats the target; no good r of the calibration sets reaches 1
_SPOILED_QUALITY = -3.0
_METER_S = 0.4
_HELD_R = transcribe("rrr")


class Scorer:
    """Safe to share between threads."""

    def __init__(
        self, ear: Ear, identity: Identity, methods: Methods, regressions: dict[str, Regression], version: str
    ) -> None:
        self.ear = ear
        self._identity = identity
        self._methods = methods
        self.regressions = regressions
        self.version = version
        self._exemplar_frames = lru_cache(32)(lambda raw: ear.network.frames(np.frombuffer(raw, np.float32)))

    @classmethod
    def load(cls, folder: Path = ROOT / "model") -> "Scorer":
        # The regressions are refitted whenever anything before them changes, so they name the whole.
        calibration = folder / "calibration.json"
        version = f"{zlib.crc32(b''.join(calibration.read_bytes().split())):08x}"
        identity = Identity.load(folder / "identity.npz")
        return cls(Ear.load(folder), identity, Methods(folder), load_regressions(calibration), version)

    def warm_up(self) -> None:
        """Compiles or loads the kernels, so that the first attempt is as quick as the rest."""
        self.ear.hear(self.ear.network.frames(np.zeros(RATE_HZ // 2, np.float32)), _HELD_R)

    def quality(self, evidence: Evidence, sound: str) -> float:
        return self.regressions[sound](evidence.values, evidence.place.kind)

    def score(
        self,
        samples: ArrayLike,
        word: str,
        *,
        rate_hz: float = RATE_HZ,
        age: float | None = None,
        sound: str = "r",
        pronunciation: str | None = None,
        taught: Collection[int] | None = None,
        strictness: float = 0,
        adaptation: "Adaptation | None" = None,
        exemplars: Sequence[Floats] = (),
        method: str = OWN_METHOD,
    ) -> Result:
        """Scores one attempt at `word`, which may be a sound, syllable, phrase or sentence.

        `samples` is (samples,) or (samples, channels). Sound that cannot be judged gives a result with a
        reason; only a prompt that cannot be scored raises (`PromptError`). docs/scoring.md has the options.
        """
        prompt = transcribe(word, sound, pronunciation, taught)
        if (regression := self.regressions.get(regression_name(sound, method))) is None:
            raise ValueError(f"there is no method {method!r}")
        if adaptation is not None and not (method == OWN_METHOD and adaptation.suits(self, sound)):
            adaptation = None

        def judge(evidence: Evidence) -> float:
            quality = regression(evidence.values, evidence.place.kind)
            adapted = adaptation.adjust(quality, evidence.region) if adaptation else quality
            return adapted - strictness * STRICTNESS_STEP

        given = [self.ear.hear(self._exemplar_frames(to_mono(each).tobytes()), prompt) for each in exemplars]
        models = [each for each in given if self._is_good(each, prompt)]
        heard = self.listen(samples, word, prompt, rate_hz=rate_hz, age=age, models=models)
        if isinstance(heard, Hearing):
            heard = self.conclude(word, prompt, self._methods.reweigh(heard, method, sound, given), judge)
        marks = [*([method] if method != OWN_METHOD else []), *([adaptation.name] if adaptation else [])]
        return replace(heard, scorer_version="+".join([self.version, *marks]))

    def listen(
        self,
        samples: ArrayLike,
        word: str,
        prompt: Transcription,
        *,
        rate_hz: float = RATE_HZ,
        age: float | None = None,
        models: Sequence[Hearing] = (),
    ) -> Hearing | Result:
        """The evidence, or the result already if there is nothing to judge."""
        try:
            frames = self._speech_frames(to_mono(samples, rate_hz))
        except UnusableAudioError as error:
            return Result(word, Verdict.UNUSABLE, reason=str(error))
        if frames is None:
            return Result(word, Verdict.NO_SPEECH)
        if fault := usability.recording_fault(frames):
            return Result(word, Verdict.UNUSABLE, reason=fault)
        hearing = self.ear.hear(frames, prompt, age=age, models=models)
        if usability.is_cut_off(frames, hearing.alignment):
            return Result(word, Verdict.UNUSABLE, reason="cut off: the recording starts or ends in mid-word")
        if self._identity(hearing.match) < self._identity.other_word_under:
            return Result(word, Verdict.OTHER_WORD)
        return hearing

    def conclude(self, word: str, prompt: Transcription, hearing: Hearing, judge: Judge) -> Result:
        """The result, by this judge of each place. Of a prompt said twice, the worse saying counts."""
        count = len(prompt.taught)
        every = [
            _sound_score(evidence, judge(evidence), prompt.sound, taught=prompt.taught[at % count])
            for at, evidence in enumerate(hearing.evidence)
        ]
        sounds = tuple(min(every[at::count], key=lambda each: each.score) for at in range(count))
        lowest = min((each for each in sounds if each.taught), key=lambda each: each.score)
        if lowest.verdict is Verdict.GOOD and self._identity(hearing.match) < 0:
            return Result(word, Verdict.UNUSABLE, reason="unclear: it may have been another word")
        return Result(
            word, lowest.verdict, lowest.score, lowest.heard, None, sounds, voice_of(hearing.frames)
        )

    def is_complete(
        self, samples: Floats, word: str, *, sound: str = "r", pronunciation: str | None = None
    ) -> bool:
        """Whether 16 kHz `samples` hold the prompt up to its last sound, so that listening can stop."""
        frames = self._speech_frames(samples)
        if frames is None:
            return False
        alignment = self.ear.align(frames, transcribe(word, sound, pronunciation))
        last = len(alignment.template.symbols) - 1
        return bool(
            all(alignment.was_said(index) for index in range(max(last - 1, 0), last + 1))
            and self._identity(Match.of(alignment, sound)) >= self._identity.other_word_under
        )

    def meter(self, samples: Floats, *, age: float | None = None) -> float | None:
        """The score of the r being held at the end of 16 kHz `samples`; None if no voice is there."""
        frames = self._speech_frames(samples[-round(_METER_S * RATE_HZ) :])
        if frames is None or frames.speech[-5:].max() < 0.5:
            return None
        return score_of(
            min(self.quality(each, "r") for each in self.ear.hear(frames, _HELD_R, age=age).evidence)
        )

    def _speech_frames(self, mono: Floats) -> Frames | None:
        if usability.is_blank(mono):
            return None
        frames = self.ear.network.frames(mono)
        return frames if usability.has_speech(frames) else None

    def _is_good(self, exemplar: Hearing, prompt: Transcription) -> bool:
        """A wrong exemplar would teach the scorer to praise the error."""
        return (
            self._identity(exemplar.match) >= 0
            and len(exemplar.evidence) == len(prompt.taught)
            and all(self.quality(each, prompt.sound) >= 0 for each in exemplar.evidence)
        )


def _sound_score(evidence: Evidence, quality: float, sound: str, *, taught: bool) -> SoundScore:
    heard = evidence.nearest_rival
    spoiler, lead = evidence.spoiler
    if lead >= _SPOILED_FROM and quality > _SPOILED_QUALITY:
        heard, quality = spoiler, _SPOILED_QUALITY
    score = score_of(quality)
    verdict = Verdict.of_score(score)
    return SoundScore(
        evidence.place.context,
        taught,
        score,
        verdict,
        sound if verdict is Verdict.GOOD else heard,
        evidence.start_s,
        evidence.end_s,
        evidence.f2_hz,
        evidence.f3_hz,
        {name: round(value, 3) for name, value in evidence.values.items()},
    )
