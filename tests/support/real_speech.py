"""Real recordings, from the `shared/speech` folder beside the repository."""

import json
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile

from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.phonetics.lexicon import PromptError
from roarbit_scoring.phonetics.transcription import transcribe

FOLDER = Path(__file__).parents[3] / "shared" / "speech"
OLDEST_CHILD = 12
_FADE = np.linspace(0, 1, RATE_HZ // 125, dtype=np.float32)


@dataclass(frozen=True)
class Said:
    """Part of a recording, as an answer to the prompt `text`."""

    text: str
    file: str
    speaker: str
    age: int | None
    start_s: float
    end_s: float
    joints_s: tuple[float, ...] = ()
    """Where one word, or one sound of a single word, gives way to the next."""

    def samples(self, pause_at_s=None, pause_s=0.0):
        edges = [self.start_s, *([pause_at_s] if pause_at_s else []), self.end_s]
        parts = [
            faded(read(self.file)[max(round(start * RATE_HZ), 0) : round(end * RATE_HZ)])
            for start, end in pairwise(edges)
        ]
        return np.concatenate([parts[0], np.zeros(round(pause_s * RATE_HZ), np.float32), *parts[1:]])


def faded(samples):
    samples = samples.copy()
    samples[: len(_FADE)] *= _FADE
    samples[-len(_FADE) :] *= _FADE[::-1]
    return samples


@cache
def read(file):
    return soundfile.read(FOLDER / file, dtype="float32")[0]


@cache
def _manifest():
    return [json.loads(line) for line in (FOLDER / "manifest.jsonl").read_text().splitlines()]


def recordings(split, corpus, *, children=None):
    return [
        each
        for each in _manifest()
        if (each["split"], each["corpus"]) == (split, corpus)
        and children in (None, (each["age"] or 99) <= OLDEST_CHILD)
    ]


def has_r(text):
    try:
        return bool(transcribe(text, "r"))
    except PromptError:
        return False


def whole(recording, text=None, margin_s=0.15):
    words = recording["words"]
    joints = [word["phones"][0][1] for word in words[1:]] or [phone[1] for phone in words[0]["phones"][1:]]
    span = words[0]["phones"][0][1] - margin_s, words[-1]["phones"][-1][2] + margin_s
    about = recording["file"], recording["speaker"], recording["age"]
    return Said(text or recording["text"], *about, *span, tuple(joints))


def childrens_sentences(split):
    found = recordings(split, "speechocean762", children=True) + recordings(split, "tsp", children=True)
    return [whole(each) for each in found if len(each["words"]) > 1 and has_r(each["text"])]


def childrens_words(split):
    """Words that end in a pause and can be cut free at their start; "heard", and hud and hood for it."""
    found = []
    for recording in recordings(split, "speechocean762", children=True):
        words = recording["words"]
        for at, word in enumerate(words):
            phones = word["phones"]
            before = phones[0][1] - words[at - 1]["phones"][-1][2] if at else 1
            after = words[at + 1]["phones"][0][1] - phones[-1][2] if at + 1 < len(words) else 1
            is_free = before >= 0.02 or phones[0][0] in ("P", "T", "K", "B", "D", "G", "F", "S", "SH", "TH")
            if is_free and after >= 0.1 and has_r(word["text"]):
                span = phones[0][1] - min(before, 0.08), phones[-1][2] + min(after, 0.15)
                about = recording["file"], recording["speaker"], recording["age"]
                found.append(Said(word["text"], *about, *span, tuple(phone[1] for phone in phones[1:])))
    vowels = recordings(split, "hillenbrand", children=True)
    return found + [whole(each, "heard") for each in vowels if each["text"] in ("heard", "hud", "hood")]


def adults_words(split):
    """Single words, right and with no r-colour, and real w-words as answers to their r twins."""
    found = [whole(each) for each in recordings(split, "eccc") + recordings(split, "speech-commands")]
    twins = [
        Said("r" + each.text[1:], each.file, each.speaker, each.age, each.start_s, each.end_s)
        for each in found
        if each.text[0] == "w" and each.text[1] in "aeiou" and not has_r(each.text)
    ]
    return [each for each in found + twins if has_r(each.text)]


def talk(split):
    """Sentences by children and adults, half and half, that have nothing to do with the game."""
    children = recordings(split, "speechocean762", children=True)
    adults = [
        each
        for corpus in ("speechocean762", "tsp", "librispeech")
        for each in recordings(split, corpus, children=False)
        if each["seconds"] < 6
    ]
    adults = [adults[at] for at in np.linspace(0, len(adults) - 1, len(children)).astype(int)]
    return [whole(each) for each in children + adults if len(each["words"]) > 1]


def held(recording, seconds):
    """The middle of a real vowel, played to and fro: a stand-in for a held sound."""
    _, start_s, end_s = recording["words"][0]["phones"][1]
    third_s = (end_s - start_s) / 4
    middle = read(recording["file"])[
        round((start_s + third_s) * RATE_HZ) : round((end_s - third_s) * RATE_HZ)
    ]
    rising = np.flatnonzero((middle[:-1] < 0) & (middle[1:] >= 0)) + 1
    middle = middle[rising[0] : rising[-1]]
    return faded(np.resize(np.concatenate([middle, -middle[::-1]]), round(seconds * RATE_HZ)))


def noises(split, *kinds):
    return [
        each["file"] for each in recordings(split, "noise") if any(kind in each["file"] for kind in kinds)
    ]
