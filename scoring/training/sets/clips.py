"""A labelled clip, and the speakers' words that clips are made from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import soundfile

from roarbit_scoring.acoustics.samples import Floats
from training import corpus
from training.altering import rooms
from training.corpus import LEARNERS, RHOTIC_NATIVES, SINGLE_WORDS, Role
from training.sets.tokens import Token, tokens_of

ADULT_AGE = 30
_Item = TypeVar("_Item")


@dataclass
class SpokenWord:
    samples: Floats
    word: str
    expect: str
    speaker: str
    age: int
    pronunciation: str = ""
    rating: float | None = None
    padded: bool = False
    """Whether the clip already has room sound around it, and so needs no padding."""
    heard: str = ""
    """What was said in place of the sound."""
    note: str = ""
    """What the clip was made from."""
    corpus: str = ""


def clip_of(token: Token, expect: str, pronunciation: str = "", **changes: Any) -> SpokenWord:
    who = token.recording
    clip = SpokenWord(token.samples, token.text, expect, who.speaker, who.age or ADULT_AGE, pronunciation)
    return replace(clip, note=token.text, corpus=who.corpus, **changes)


class Speakers:
    """The speakers of one role, with their words, and the noises and rooms to put them in."""

    def __init__(self, work: Path, role: Role) -> None:
        recordings = corpus.load(work)
        self.rng = np.random.default_rng(1)
        self.recordings = [recording for recording in recordings if recording.role == role]
        noise_role = role if role == "report" else "network"
        self.noises = [each for each in recordings if each.corpus == "noise" and each.role == noise_role]
        self.rooms = rooms.measured_rooms(work, for_reports=role == "report")
        self.vowel_f3_hz = {each.speaker: each.neutral_f3_hz for each in self.recordings}
        self.tokens = list(tokens_of(self.recordings))
        self.natives = [token for token in self.of_corpora(*RHOTIC_NATIVES) if not token.recording.is_child]
        # Few calibration speakers said single words, so words are also cut from their sentences.
        corpora = SINGLE_WORDS if role == "report" else (*SINGLE_WORDS, *RHOTIC_NATIVES)
        self.words = self.of_corpora(*corpora)
        self.held = {
            file.stem: soundfile.read(file, dtype="float32")[0] for file in sorted((work / "held").iterdir())
        }
        if role != "report":
            self.held.clear()
        self.learners = self.of_corpora(LEARNERS)
        self.children = [token for token in self.learners if token.recording.is_child]

    def of_corpora(self, *names: str) -> list[Token]:
        return [token for token in self.tokens if token.recording.corpus in names]

    def some(self, items: Sequence[_Item], count: int) -> list[_Item]:
        return [items[at] for at in sorted(self.rng.permutation(len(items))[:count])]

    def of_each_corpus(self, tokens: Sequence[Token], most: int) -> list[Token]:
        """Picks up to `most` tokens from each corpus, with at most a fifth of that for any one word."""
        kept, counts = [], Counter[tuple[str, ...]]()
        for token in (tokens[at] for at in self.rng.permutation(len(tokens))):
            name = token.recording.corpus
            if counts[name,] < most and counts[name, token.text] < most / 5:
                counts.update([(name,), (name, token.text)])
                kept.append(token)
        return kept
