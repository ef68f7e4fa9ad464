"""The whole recipe: from a manifest of recordings to every file of the shipped model."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import librosa
import numpy as np
import torch

from roarbit_assets import ROOT
from roarbit_scoring.acoustics import spectra
from roarbit_scoring.acoustics.layers import save_weights
from roarbit_scoring.acoustics.network import Network
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.alignment.aligner import Aligner
from roarbit_scoring.phonetics.sounds import Sound, sound_named, sound_names
from roarbit_scoring.verdict.methods import Methods
from training.examples.shards import Shards
from training.judging.exemplars import write_exemplars
from training.judging.papers import fit_papers
from training.judging.prompt_judge import fit_prompt_judge
from training.judging.sound_judge import fit_sound_judge
from training.judging.trials import PlaceTrial, PromptTrial, run_trials
from training.judging.yeung import write_yeung
from training.learning.stages import make_network
from training.prepare import prepare
from training.sets.clips import Speakers
from training.workers import in_parallel

_MODEL, _SOUNDS = ROOT / "model", ROOT / "sounds"
# The frame network has not heard these, or the judge would learn to trust it too much.
FOR_THE_JUDGE = Shards("judge", "network", 20, for_prompts=True)
FOR_CALIBRATION = Shards("calibration", "calibration", 9, for_prompts=True)
_FOR_EXEMPLARS = 3000


def _fit_sound(
    network: Network, speakers: Speakers, trials: Sequence[Sequence[PlaceTrial]], sound: Sound
) -> None:
    own, unheard = ([each for each in some if each.sound == sound.name] for some in trials)
    weights, calibration = fit_sound_judge(own, unheard, sound)
    papers = fit_papers(network, Aligner(_SOUNDS), Methods(_MODEL), speakers, sound)
    save_weights(_SOUNDS / sound.name / "judge.npz", weights)
    replace(calibration, papers=papers).save(_SOUNDS / sound.name)


def fit_sounds(work: Path, sounds: Sequence[str]) -> tuple[list[PromptTrial], list[PromptTrial]]:
    """Fits these sounds' exemplars and judges, and returns the trials for the prompt judge.

    It writes only in these sounds' folders, so no other sound's version changes.
    """
    torch.set_num_threads(1)
    network, speakers = Network(_MODEL / "network.npz"), Speakers(work, "network")
    chosen, heard = [sound_named(name) for name in sounds], FOR_THE_JUDGE.read(work)
    _, first = run_trials(network, Aligner(None), heard[:_FOR_EXEMPLARS], chosen)
    in_parallel(
        lambda sound: write_exemplars(
            network, speakers, sound, first, _SOUNDS / sound.name / "exemplars.npz"
        ),
        chosen,
    )
    (prompts, places), (unheard_prompts, unheard_places) = (
        run_trials(network, Aligner(_SOUNDS), each, chosen) for each in (heard, FOR_CALIBRATION.read(work))
    )
    in_parallel(partial(_fit_sound, network, Speakers(work, "calibration"), (places, unheard_places)), chosen)
    return prompts, unheard_prompts


def make(work: Path, speech: Path) -> None:
    """Makes the whole model. If it was stopped, it goes on from what is in the work folder."""
    filters = librosa.filters.mel(sr=RATE_HZ, n_fft=spectra.WINDOW, n_mels=spectra.BANDS)
    np.save(spectra.FILTERS, np.ascontiguousarray(filters.T))
    if not (work / "rooms").exists():
        prepare(work, speech)
    shutil.copy(make_network(work), _MODEL / "network.npz")
    write_yeung(Network(_MODEL / "network.npz"), Speakers(work, "network"), _MODEL / "yeung.npz")
    save_weights(_MODEL / "prompt_judge.npz", fit_prompt_judge(*fit_sounds(work, sound_names())))
