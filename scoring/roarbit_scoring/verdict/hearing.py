"""From sound to evidence: everything that comes before a score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roarbit_scoring.acoustics.network import Frames
from roarbit_scoring.alignment.align import Alignment
from roarbit_scoring.alignment.aligner import Aligner
from roarbit_scoring.alignment.exemplars import Exemplar, distance
from roarbit_scoring.alignment.templates import EDGE
from roarbit_scoring.phonetics.transcription import Transcription
from roarbit_scoring.verdict.evidence import Evidence, evidence_at
from roarbit_scoring.verdict.match import Match


@dataclass(frozen=True)
class Hearing:
    frames: Frames
    alignment: Alignment
    match: Match
    evidence: list[Evidence]
    """One for each place, in order; a prompt said twice has each of its places twice."""


def as_exemplar(hearing: Hearing) -> Exemplar:
    owners = hearing.alignment.frame_owners()
    pronunciation = " ".join(hearing.alignment.template.symbols)
    return Exemplar(pronunciation, hearing.frames.phones[owners != EDGE], owners[owners != EDGE])


def hear(
    aligner: Aligner,
    frames: Frames,
    prompt: Transcription,
    *,
    age: float | None = None,
    models: Sequence[Hearing] = (),
) -> Hearing:
    """Aligns the frames to the prompt, and gathers what the judges read. `models` are extra exemplars."""
    alignment = aligner.align(frames, prompt, [as_exemplar(model) for model in models])
    evidence = [
        evidence_at(frames, alignment, place, sound=prompt.sound, age=age)
        for place in alignment.template.places
    ]
    store = aligner.exemplars_of(prompt.sound)
    regions = store.regions
    if regions is not None and models:
        regions = np.vstack([regions, *(each.region for model in models for each in model.evidence)])
    for each in evidence:
        if regions is not None and store.rival_regions is not None:
            each.values["exemplar_distance"] = distance(each.region, regions)
            each.values["rival_distance"] = distance(each.region, store.rival_regions)
    return Hearing(frames, alignment, Match.of(frames, alignment, prompt.sound), evidence)
