"""Samples and a word in, a result out."""

import zlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from roarbit_assets import ROOT
from roarbit_scoring.acoustics.network import Frames, Network
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats, UnusableAudioError, to_mono
from roarbit_scoring.alignment.aligner import Aligner
from roarbit_scoring.phonetics.sounds import sound_named, sound_names
from roarbit_scoring.phonetics.transcription import Transcription, transcribe
from roarbit_scoring.results import NARROW, Result, SoundScore, Verdict
from roarbit_scoring.verdict import usability
from roarbit_scoring.verdict.adaptation import Adaptation
from roarbit_scoring.verdict.calibration import STRICTNESS_STEP, load_regressions, score_of
from roarbit_scoring.verdict.evidence import Evidence
from roarbit_scoring.verdict.hearing import Hearing, hear
from roarbit_scoring.verdict.identity import Identity
from roarbit_scoring.verdict.methods import OWN_METHOD, Methods
from roarbit_scoring.verdict.nearness import nearness
from roarbit_scoring.verdict.voices import voice_of

_SPOILED_FROM = 2.0  # nats by which a spoiler beats the target; no good r of the calibration sets reaches 1
_SPOILED_QUALITY = -3.0
_DOUBTFUL_FROM = 55  # in noise, a score from here to the pass line may well be a right sound
_METER_S = 0.4
_METER_FRAMES = np.arange(-4, -1)  # the very last is cut short by the window


class Scorer:
    """Safe to share between threads."""

    def __init__(self, root: Path) -> None:
        self.network = Network(root / "model" / "network.npz")
        self.aligner = Aligner(root / "sounds")
        self.identity = Identity.load(root / "model" / "identity.npz")
        self._methods = Methods(root / "model")
        self._calibration = cache(
            lambda sound: root / "sounds" / sound_named(sound).name / "calibration.json"
        )
        self._regressions = cache(lambda sound: load_regressions(self._calibration(sound)))
        # A sound's regressions are refitted whenever anything before them changes, so they name its model.
        self._versions = cache(
            lambda sound: zlib.crc32(b"".join(self._calibration(sound).read_bytes().split()))
        )
        self._exemplar_frames = lru_cache(32)(lambda raw: self.network.frames(np.frombuffer(raw, np.float32)))

    @classmethod
    def load(cls, root: Path = ROOT) -> "Scorer":
        """`root` holds the folders `model` and `sounds`."""
        return cls(root)

    def version_of(self, sound: str) -> str:
        """Names this sound's model. No change to another sound changes it."""
        return f"{self._versions(sound):08x}"

    def warm_up(self) -> None:
        """Compiles or loads the kernels, so that the first attempt is as quick as the rest."""
        sound = sound_named(sound_names()[0])
        hear(
            self.aligner,
            self.network.frames(np.zeros(RATE_HZ // 2, np.float32)),
            transcribe(sound.alone, sound.name),
        )

    def quality(self, evidence: Evidence, sound: str) -> float:
        """Of one place, before strictness and adaptation. The pass line is at zero."""
        return self._regressions(sound)[OWN_METHOD](evidence.values, evidence.place.kind)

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
        adaptation: Adaptation | None = None,
        exemplars: Sequence[Floats] = (),
        method: str = OWN_METHOD,
    ) -> Result:
        """Scores one attempt at `word`, which may be a sound, syllable, phrase or sentence.

        `samples` is (samples,) or (samples, channels). Sound that cannot be judged gives a result with a
        reason; only a prompt that cannot be scored raises (`PromptError`). docs/scoring.md has the options.
        """
        prompt = transcribe(word, sound, pronunciation, taught)
        if (regression := self._regressions(sound).get(method)) is None:
            raise ValueError(f"there is no method {method!r}")
        if adaptation is not None and not (
            method == OWN_METHOD and adaptation.suits(self.version_of(sound), sound)
        ):
            adaptation = None

        def quality_of(evidence: Evidence) -> float:
            quality = regression(evidence.values, evidence.place.kind)
            adapted = adaptation.adjust(quality, evidence.region) if adaptation else quality
            return adapted - strictness * STRICTNESS_STEP

        given = [
            hear(self.aligner, self._exemplar_frames(to_mono(each).tobytes()), prompt) for each in exemplars
        ]
        models = [each for each in given if self._is_good(each, prompt)]
        heard = self.listen(samples, word, prompt, rate_hz=rate_hz, age=age, models=models)
        if isinstance(heard, Hearing):
            heard = self._conclude(
                word, prompt, self._methods.reweigh(heard, method, sound, given), quality_of
            )
        marks = [*([method] if method != OWN_METHOD else []), *([adaptation.name] if adaptation else [])]
        return replace(heard, scorer_version="+".join([self.version_of(sound), *marks]))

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
        if sound_named(prompt.sound).is_hiss and usability.is_narrow(frames):
            reason = f"{NARROW} {prompt.sound}"
            return Result(word, Verdict.UNUSABLE, reason=reason)
        hearing = hear(self.aligner, frames, prompt, age=age, models=models)
        if usability.is_cut_off(frames, hearing.alignment):
            return Result(word, Verdict.UNUSABLE, reason="cut off: the recording starts or ends in mid-word")
        if self.identity(hearing.match) < self.identity.other_word_under:
            return Result(word, Verdict.OTHER_WORD)
        return hearing

    def _conclude(
        self, word: str, prompt: Transcription, hearing: Hearing, quality_of: Callable[[Evidence], float]
    ) -> Result:
        """The result, by this quality of each place. Of a prompt said twice, the worse saying counts."""
        count = len(prompt.taught)
        every = [
            _sound_score(evidence, quality_of(evidence), prompt.sound, taught=prompt.taught[at % count])
            for at, evidence in enumerate(hearing.evidence)
        ]
        sounds = tuple(min(every[at::count], key=lambda each: each.score) for at in range(count))
        lowest = min((each for each in sounds if each.taught), key=lambda each: each.score)
        if lowest.verdict is Verdict.GOOD and self.identity(hearing.match) < 0:
            return Result(word, Verdict.UNUSABLE, reason="unclear: it may have been another word")
        sure_from = sound_named(prompt.sound).good_in_noise_from
        if _DOUBTFUL_FROM <= lowest.score < sure_from and usability.is_noisy(hearing.frames):
            return Result(word, Verdict.UNUSABLE, reason="noisy: the room hides whether it was right")
        farthest = min(each.nearness for at, each in enumerate(hearing.evidence) if prompt.taught[at % count])
        voice = voice_of(hearing.frames)
        return Result(
            word, lowest.verdict, lowest.score, lowest.heard, None, sounds, voice, nearness=farthest
        )

    def meter(self, samples: Floats, *, sound: str = "r", age: float | None = None) -> float | None:
        """The nearness of the sound being held at the end of 16 kHz `samples`; None if no voice is there."""
        frames = self._speech_frames(samples[-round(_METER_S * RATE_HZ) :])
        if frames is None or frames.speech[_METER_FRAMES].mean() < 0.5:
            return None
        return nearness(frames, _METER_FRAMES, frames.speech[_METER_FRAMES], sound_named(sound), age)

    def _speech_frames(self, mono: Floats) -> Frames | None:
        if usability.is_blank(mono):
            return None
        frames = self.network.frames(mono)
        return frames if usability.has_speech(frames) else None

    def _is_good(self, exemplar: Hearing, prompt: Transcription) -> bool:
        """A wrong exemplar would teach the scorer to praise the error."""
        return (
            self.identity(exemplar.match) >= 0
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
        evidence.nearness,
    )
