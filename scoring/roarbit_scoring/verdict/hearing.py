"""From sound to evidence: everything that comes before a score."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from roarbit_scoring.acoustics.network import Frames, Network
from roarbit_scoring.alignment import templates
from roarbit_scoring.alignment.align import Alignment, align, relative_phones
from roarbit_scoring.alignment.exemplars import Exemplar, ExemplarStore, distance
from roarbit_scoring.alignment.templates import EDGE, Template
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.transcription import Transcription
from roarbit_scoring.verdict.evidence import Evidence, weigh
from roarbit_scoring.verdict.identity import Match
from roarbit_scoring.verdict.usability import above_room_db

# Noise weakens the evidence for a good r too. The regression allows for it, between these levels.
_QUIET_ROOM_DB, _MOST_NOISE_DB = 27, 12
_MOST_REPEATS = 3
_REPEAT_FROM_FRAMES = 8  # of speech outside the prompt
_REPEAT_GAIN = 0.35  # a repeat must save this many nats for each such frame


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


def _template_of(exemplar: Exemplar, sound: str) -> Template:
    plain = templates.from_pronunciation(exemplar.pronunciation, sound)
    return templates.from_exemplar(plain, exemplar.phones, exemplar.owners)


class Ear:
    def __init__(self, network: Network, store: ExemplarStore) -> None:
        self.network = network
        self._store = store
        self._templates = lru_cache(256)(self._make_templates)

    @classmethod
    def load(cls, folder: Path) -> "Ear":
        return cls(Network(folder / "network.npz"), ExemplarStore(folder / "exemplars.npz"))

    def _make_templates(self, prompt: Transcription) -> list[Template]:
        made = [templates.from_pronunciation(variant, prompt.sound) for variant in prompt.variants]
        for variant in prompt.variants:
            made += [_template_of(exemplar, prompt.sound) for exemplar in self._store.of(variant)]
        return made

    def align(self, frames: Frames, prompt: Transcription, models: Sequence[Hearing] = ()) -> Alignment:
        """To the prompt, or to the prompt said again and again if that explains the speech better."""
        relative = relative_phones(frames.phones)
        recorded = [_template_of(as_exemplar(model), prompt.sound) for model in models]
        best = align(relative, self._templates(prompt) + recorded)
        once = " ".join(best.template.symbols)
        for count in range(2, _MOST_REPEATS + 1):
            outside = frames.speech[best.frame_owners() == EDGE].sum()
            if outside < _REPEAT_FROM_FRAMES:
                break
            repeated = templates.from_pronunciation(f" {WORD_BREAK} ".join([once] * count), prompt.sound)
            again = align(relative, [repeated])
            if again.path.cost > best.path.cost - _REPEAT_GAIN * outside:
                break
            best = again
        return best

    def hear(
        self,
        frames: Frames,
        prompt: Transcription,
        *,
        age: float | None = None,
        models: Sequence[Hearing] = (),
    ) -> Hearing:
        """`models` are further exemplars of this prompt."""
        alignment = self.align(frames, prompt, models)
        evidence = [
            weigh(frames, alignment, place, sound=prompt.sound, age=age)
            for place in alignment.template.places
        ]
        regions = self._store.regions.get(prompt.sound)
        if regions is not None and models:
            regions = np.vstack([regions, *(each.region for model in models for each in model.evidence)])
        noise = float(np.clip(_QUIET_ROOM_DB - above_room_db(frames), 0, _MOST_NOISE_DB))
        for each in evidence:
            each.values["noise_db"] = noise
            each.values["exemplar_distance"] = 0.0 if regions is None else distance(each.region, regions)
        return Hearing(frames, alignment, Match.of(alignment, prompt.sound), evidence)
