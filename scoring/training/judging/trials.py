"""Aligns each example to each prompt made for it, and keeps the judges' inputs with the right answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from roarbit_scoring.acoustics.conditions import Conditions
from roarbit_scoring.acoustics.network import Frames, Network
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.alignment.aligner import Aligner
from roarbit_scoring.phonetics.sounds import Sound, sound_named
from roarbit_scoring.phonetics.transcription import transcribe
from roarbit_scoring.verdict.hearing import hear
from roarbit_scoring.verdict.match import Match
from training.corpus import LEARNERS
from training.examples.saying import NEUTRAL_F3
from training.examples.shards import Heard
from training.examples.stream import Example
from training.judging.questions import PromptMaker, Truth
from training.workers import in_parallel

_LEARNER_WEIGHT = 2.5  # learners are our nearest match for children who get other sounds wrong too
_FORM_WEIGHTS = {"held": 2.5, "noise": 0.5}
"""Held sounds are few. Each noise is used three times, and more weight would refuse real held sounds."""
_FALSE_START_WEIGHT = 5
_SMALLEST_CHILD_F3_HZ = 2950


@dataclass(frozen=True)
class PromptTrial:
    match: Match
    extent: int
    weight: float


@dataclass(frozen=True)
class PlaceTrial:
    sound: str
    kind: str
    values: Floats
    region: Floats
    truth: Truth
    heard: Conditions
    recorded: Conditions
    """The true conditions, where `heard` is the network's estimate."""
    is_held: bool
    corpus: str


def _age(example: Example, sounds: Sequence[Sound], rng: np.random.Generator) -> float | None:
    """An age that suits the voice. Some get none, and some adults get a child's, as when a parent plays."""
    vowel_f3_hz = np.nan_to_num(example.targets[:, NEUTRAL_F3]).max() * rng.normal(1, 0.05)
    formants = next((each.formants for each in sounds if each.formants), None)
    if formants is None or rng.random() < (0.8 if vowel_f3_hz < _SMALLEST_CHILD_F3_HZ else 0.2):
        return None
    return min(range(4, 13), key=lambda age: abs(formants.norm_hz(age) / formants.f3_share - vowel_f3_hz))


def _varied_noise(heard: Heard, rng: np.random.Generator) -> Heard:
    """A noise shifted in frequency and perhaps reversed, as the network never errs on its training noises."""
    mel, example = heard
    bands = np.arange(mel.shape[1])
    moved = (bands * np.exp(rng.uniform(-0.35, 0.35))).round().astype(int).clip(0, bands[-1])
    return mel[:: rng.choice((-1, 1)), moved], example


def _trials_of(
    network: Network, aligner: Aligner, prompt_maker: PromptMaker, numbered: tuple[int, Heard]
) -> tuple[list[PromptTrial], list[PlaceTrial]]:
    number, (mel, example) = numbered
    rng, prompts, places = np.random.default_rng(number), [], []
    frames: Frames | None = None
    # Longer examples weigh less, because the sounds of a sentence are often swallowed.
    share = 2 / (len(example.texts) + 1) * (_FALSE_START_WEIGHT if example.before else 1)
    for question in prompt_maker.questions(example, rng):
        frames = frames or network.read(mel.astype(np.float32))
        prompt = transcribe("", question.sound, question.pronunciation)
        hearing = hear(aligner, frames, prompt, age=_age(example, [sound_named(question.sound)], rng))
        is_a_learners = example.corpus == LEARNERS and question.truths
        weight = _FORM_WEIGHTS.get(example.form, _LEARNER_WEIGHT if is_a_learners else 1)
        prompts.append(
            PromptTrial(
                replace(hearing.match, phones=hearing.match.phones.astype("f2")), question.extent, weight
            )
        )
        if len(hearing.evidence) == len(question.truths):
            places += [
                PlaceTrial(
                    question.sound,
                    evidence.place.kind,
                    np.array([*evidence.values.values()], np.float32),
                    evidence.region.astype("f2"),
                    truth._replace(weight=truth.weight * share),
                    frames.conditions,
                    example.conditions,
                    example.form == "held",
                    example.corpus,
                )
                for evidence, truth in zip(hearing.evidence, question.truths, strict=True)
                if truth
            ]
    return prompts, places


def run_trials(
    network: Network, aligner: Aligner, heard: Sequence[Heard], sounds: Sequence[Sound]
) -> tuple[list[PromptTrial], list[PlaceTrial]]:
    prompt_maker = PromptMaker([example for _, example in heard], sounds)
    rng, varied = np.random.default_rng(0), []
    for each in heard:
        varied += [each, *(_varied_noise(each, rng) for _ in range(2 * (each[1].form == "noise")))]
    found = in_parallel(partial(_trials_of, network, aligner, prompt_maker), list(enumerate(varied)))
    return [each for own, _ in found for each in own], [each for _, own in found for each in own]
