"""Samples and a word in, a result out."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from roarbit_assets import ROOT
from roarbit_scoring.acoustics.conditions import most_helpful
from roarbit_scoring.acoustics.network import Frames, Network
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats, UnusableAudioError, to_mono
from roarbit_scoring.alignment.aligner import Aligner
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.sounds import scored_sound, sound_named, sound_names
from roarbit_scoring.phonetics.transcription import Transcription, transcribe
from roarbit_scoring.results import REASONS, Probabilities, Result, SoundScore, Verdict
from roarbit_scoring.verdict import decision
from roarbit_scoring.verdict.adaptation import Adaptation
from roarbit_scoring.verdict.evidence import Evidence
from roarbit_scoring.verdict.hearing import Hearing, hear
from roarbit_scoring.verdict.judge import OTHER, STRICTNESS_STEP, WHOLE, PromptJudge, SoundJudge, score_of
from roarbit_scoring.verdict.methods import METHODS, OWN_METHOD, Methods
from roarbit_scoring.verdict.nearness import nearness
from roarbit_scoring.verdict.voices import voice_of

_METER_S = 0.36
_METER_FRAMES = np.arange(-4, -1)  # the last frames but one; the very last is cut short
_FAINTEST = 6e-5  # two steps of 16-bit audio
_SHORTEST_SPEECH_FRAMES = 4


class Scorer:
    """Scores attempts at prompts. One scorer may be shared between threads."""

    def __init__(self, root: Path) -> None:
        self.network = Network(root / "model" / "network.npz")
        self.aligner = Aligner(root / "sounds")
        self.judge_of = cache(lambda sound: SoundJudge(scored_sound(sound), root / "sounds" / sound))
        self._prompt_judge = PromptJudge(root / "model" / "prompt_judge.npz")
        self._methods = Methods(root / "model")
        self._exemplar_frames = lru_cache(32)(lambda raw: self.network.frames(np.frombuffer(raw, np.float32)))

    @classmethod
    def load(cls, root: Path = ROOT) -> "Scorer":
        """`root` holds the folders `model` and `sounds`."""
        return cls(root)

    def version_of(self, sound: str) -> str:
        """The version of this sound's model. A change to another sound leaves it the same."""
        return self.judge_of(sound).version

    def warm_up(self) -> None:
        """Compiles or loads the kernels, so that the first attempt is as quick as the rest."""
        sound = sound_named(sound_names()[0])
        self.judge(self.network.frames(np.zeros(RATE_HZ // 2, np.float32)), sound.alone, sound=sound.name)

    def listen(self, samples: Floats) -> Frames | None:
        """What the network hears in 16 kHz samples; None if there is no speech."""
        if not len(samples) or np.ptp(samples) < _FAINTEST:
            return None
        frames = self.network.frames(samples)
        return frames if np.count_nonzero(frames.speech > 0.5) >= _SHORTEST_SPEECH_FRAMES else None

    def score(self, samples: ArrayLike, word: str, *, rate_hz: float = RATE_HZ, **options: Any) -> Result:
        """Scores one attempt at `word`, which may be a sound, syllable, phrase or sentence.

        `samples` is (samples,) or (samples, channels), and the `options` are those of `judge`. Sound that
        cannot be judged gives a result with a reason; only a prompt that cannot be scored raises
        (`PromptError`).
        """
        try:
            return self.judge(self.listen(to_mono(samples, rate_hz)), word, **options)
        except UnusableAudioError as error:
            return replace(self.judge(None, word, **options), verdict=Verdict.UNUSABLE, reason=str(error))

    def judge(
        self,
        frames: Frames | None,
        word: str,
        *,
        age: float | None = None,
        sound: str = "r",
        pronunciation: str | None = None,
        taught: Collection[int] | None = None,
        strictness: float = 0,
        adaptation: Adaptation | None = None,
        exemplars: Sequence[Floats] = (),
        method: str = OWN_METHOD,
    ) -> Result:
        """Scores the frames from `listen`, for files and live play alike. docs/scoring.md has the options."""
        prompt, judge = transcribe(word, sound, pronunciation, taught), self.judge_of(sound)
        if method not in METHODS:
            raise ValueError(f"there is no method {method!r}")
        if adaptation and not (method == OWN_METHOD and adaptation.suits(judge.version, sound)):
            adaptation = None
        suffixes = [*([method] if method != OWN_METHOD else []), *([adaptation.name] if adaptation else [])]
        version = "+".join([judge.version, *suffixes])
        if frames is None:
            return Result(word, Verdict.NO_SPEECH, scorer_version=version)

        given = [
            hear(self.aligner, self._exemplar_frames(to_mono(each).tobytes()), prompt) for each in exemplars
        ]
        models = [each for each in given if self._is_good(each, prompt)]
        hearing = hear(self.aligner, frames, prompt, age=age, models=models)
        chances = [judge(evidence) for evidence in hearing.evidence]
        weighed = self._methods.remeasure(hearing, method, sound, given).evidence
        sound_scores, qualities, stricter = [], [], strictness * STRICTNESS_STEP
        for at, (evidence, own) in enumerate(zip(weighed, chances, strict=True)):
            quality = judge.quality(own)
            if adaptation:
                quality = adaptation.adjust(quality, evidence.region, evidence.nearness)
            qualities.append(quality - stricter)
            if method == OWN_METHOD:
                evidence = replace(evidence, values=own)
            else:
                quality = judge.calibration.papers[method](evidence.values)
            taught_here = prompt.taught[at % len(prompt.taught)]
            sound_scores.append(_sound_score(evidence, own, quality - stricter, sound, taught=taught_here))

        lowest = min(
            (at for at, each in enumerate(sound_scores) if each.taught), key=lambda at: sound_scores[at].score
        )
        can_tell = partial(judge.can_tell, held=" " not in prompt.variants[0] and frames.is_brief)
        extent = self._prompt_judge(hearing.match).tolist()
        probabilities = Probabilities(
            round(1 - extent[OTHER], 4),
            round(extent[WHOLE] / (1 - extent[OTHER] + 1e-7), 4),
            {name: round(chance, 4) for name, chance in chances[lowest].items()},
            round(can_tell(frames.conditions), 4),
        )
        worst = sound_scores[lowest]
        verdict, reason = decision.decide(
            worst.verdict,
            probabilities,
            REASONS[most_helpful(can_tell, frames.conditions)],
            is_phrase=WORD_BREAK in prompt.variants[0],
            right=judge.chance_right(qualities[lowest]),
            judge_passes=qualities[lowest] >= 0,
        )
        result = Result(word, verdict, reason=reason, scorer_version=version, probabilities=probabilities)
        if not verdict.judged:
            return result
        count = len(prompt.taught)  # if the prompt was said twice, the worse saying counts
        return replace(
            result,
            score=worst.score,
            heard=worst.heard,
            sounds=tuple(min(sound_scores[at::count], key=lambda each: each.score) for at in range(count)),
            voice=voice_of(frames),
            nearness=min(each.nearness or 0.0 for each in sound_scores if each.taught),
        )

    def evidence(self, frames: Frames, prompt: Transcription, *, age: float | None = None) -> list[Evidence]:
        """What the judge reads at each place."""
        return hear(self.aligner, frames, prompt, age=age).evidence

    def meter(self, samples: Floats, *, sound: str = "r", age: float | None = None) -> float | None:
        """The nearness of the sound being held at the end of 16 kHz `samples`; None if no voice is there."""
        frames = self.listen(samples[-round(_METER_S * RATE_HZ) :])
        if frames is None or frames.speech[_METER_FRAMES].mean() < 0.5:
            return None
        return nearness(frames, _METER_FRAMES, frames.speech[_METER_FRAMES], sound_named(sound), age)

    def _is_good(self, exemplar: Hearing, prompt: Transcription) -> bool:
        """Whether an exemplar would pass. A wrong one would teach the scorer to praise the error."""
        judge = self.judge_of(prompt.sound)
        return (
            self._prompt_judge(exemplar.match)[WHOLE] >= decision.SURELY_THE_PROMPT
            and len(exemplar.evidence) == len(prompt.taught)
            and all(judge.quality(judge(each)) >= 0 for each in exemplar.evidence)
        )


def _sound_score(
    evidence: Evidence, chances: dict[str, float], quality: float, sound: str, *, taught: bool
) -> SoundScore:
    score = score_of(quality)
    verdict = Verdict.of_score(score)
    error = max((name for name in chances if name != sound), key=chances.__getitem__)
    return SoundScore(
        evidence.place.context,
        taught,
        score,
        verdict,
        sound if verdict is Verdict.GOOD else error,
        evidence.start_s,
        evidence.end_s,
        evidence.f2_hz,
        evidence.f3_hz,
        {name: round(value, 3) for name, value in evidence.values.items()},
        evidence.nearness,
    )
