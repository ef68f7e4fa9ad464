"""What each stretch of a recording teaches the network.

A label is two sets of classes and a weight: the loss is `-w log P(first) - (1 - w) log P(second)`.
That says "an r", "some kind of r, weak or not" and "70% of an r" in one form.
"""

import re
from typing import NamedTuple

import numpy as np

from roarbit_scoring.phonetics.lexicon import lookup
from roarbit_scoring.phonetics.phones import CODA_R, LATERAL, PHONES, PLAIN_ER, SILENCE, WEAK_R
from roarbit_scoring.phonetics.sounds import sound_named, sound_names
from training.corpus import LEARNERS, MIXED_ACCENTS, Phone, Recording, Word

RHOTICS = ("R", CODA_R, "ER")
WEAKENED = {"R": WEAK_R, CODA_R: PLAIN_ER, "ER": PLAIN_ER}

SETS = {phone: (phone,) for phone in PHONES} | {
    "unknown": PHONES,
    "any R": ("R", WEAK_R),
    "any RC": (CODA_R, "ER", PLAIN_ER),
    "any ER": ("ER", PLAIN_ER),
    "weak or W": (WEAK_R, "W"),
    "no r": tuple(phone for phone in PHONES if phone not in RHOTICS),
}
SET_INDEX = {name: index for index, name in enumerate(SETS)}
# How much a frame counts in the loss. A blend's r is only two frames long, yet decides a verdict.
_EMPHASIS = {"R": 2.5, "W": 2.5, "weak or W": 2.5, "any R": 1.5, CODA_R: 2, SILENCE: 0.5}
_EMPHASIS |= dict.fromkeys(("TH", "F", "CH", "SH", "Z", "S", "G", "K", "L", "ER", LATERAL), 1.5)
SET_EMPHASIS = np.array([_EMPHASIS.get(name, 1) for name in SETS], np.float32)
SET_MEMBERS = np.array([[phone in members for phone in PHONES] for members in SETS.values()])

# F3 as a share of the speaker's vowel F3, of which the norm for r is 0.67. Natural r's reach 1.2 times the
# norm, and nine real errors in ten are over 1.3 times it.
SURELY_R = 0.78
SURELY_NOT_R = 0.89
_LEAST_WRONG_RISE = 0.08  # a real blend's F3 may be as high as 0.85, and is wrong once raised this much
NORMAL_F3_UP_TO = 1.15  # times the age norm
_HARD_FOR_LEARNERS = ("TH", "DH", "Z", "V", "L", "ZH", "JH")  # often another sound, and not rated


class PhoneLabel(NamedTuple):
    first: str
    second: str = "unknown"
    weight: float = 1.0


def lowest_f3_hz(recording: Recording, phone: Phone) -> float:
    """F3 where the r is strongest; NaN if too little of it is voiced."""
    f3 = recording.track(phone)[:, 2]
    f3 = f3[np.isfinite(f3)]
    return float(np.sort(f3)[len(f3) // 5]) if len(f3) >= 3 else np.nan


def expert_rating(word: Word) -> float | None:
    """The experts' mean mark for the word's only r: 2 right, 1 heavily accented, 0 wrong or missing."""
    marks = []
    for text in word.expert_marks:
        said = re.sub(r"\[.*?\]", "", text)
        found = list(re.finditer(r"[A-Z]*R|EE", said))
        if len(found) != 1:
            return None
        before = said[: found[0].start()]
        wrong, accented = (before.count(pair[0]) > before.count(pair[1]) for pair in ("()", "{}"))
        marks.append(0 if wrong else 1 if accented else 2)
    single = sum(symbol in ("R", "ER") for symbol in word.symbols) == 1
    return float(np.mean(marks)) if marks and single else None


def is_rated_context(word: Word, phone_class: str) -> bool:
    """Whether the experts' mark is evidence. They accept British r's, so only onset r and stressed er are."""
    stressed = any("ER1" in variant for variant in lookup(word.text)[:1])
    rhotic = any(re.search(r"\bER", text) for text in word.expert_marks)
    return phone_class == "R" or (phone_class == "ER" and stressed and rhotic)


def has_normal_f3(recording: Recording, phone: Phone) -> bool:
    (formants,) = (each.formants for each in map(sound_named, sound_names()) if each.formants)
    return lowest_f3_hz(recording, phone) <= NORMAL_F3_UP_TO * formants.norm_hz(recording.age or 30)


def natural_label(recording: Recording, word: Word, phone: Phone, phone_class: str) -> PhoneLabel:
    if phone_class not in RHOTICS:
        is_doubtful = recording.corpus == LEARNERS and phone_class in _HARD_FOR_LEARNERS
        return PhoneLabel(phone_class, weight=0.3 if is_doubtful else 1)
    either = f"any {phone_class}"
    if recording.corpus == LEARNERS:
        rating = expert_rating(word)
        if rating is None or not is_rated_context(word, phone_class):
            return PhoneLabel(either if phone_class == "R" else "unknown")
        if rating >= 1.8 and has_normal_f3(recording, phone):
            return PhoneLabel(phone_class)
        return PhoneLabel(either, "no r", 1.0 if rating >= 1.8 else max(0.0, rating - 0.9))
    if recording.corpus in MIXED_ACCENTS:
        return PhoneLabel("R", either, 0.8) if phone_class == "R" else PhoneLabel("unknown")
    if lowest_f3_hz(recording, phone) > SURELY_NOT_R * recording.neutral_f3_hz:  # reduced, or badly tracked
        return PhoneLabel(phone_class, either, 0.8 if phone_class == "R" else 0.5)
    return PhoneLabel(phone_class)


def resynthesised_label(phone_class: str, *, was: float, f3_share: float, f2_share: float) -> PhoneLabel:
    """The label of an r whose formants were moved. All three are shares of the speaker's vowel F3.

    `was` is the r's F3 before the move.
    """
    right, wrong = max(SURELY_R, was + 0.01), max(SURELY_NOT_R, was + _LEAST_WRONG_RISE)
    r_ness = float(np.clip((wrong - f3_share) / (wrong - right), 0, 1))
    error = WEAKENED[phone_class]
    if phone_class == "R" and f3_share > SURELY_NOT_R and f2_share < 0.38:
        error = "W" if f2_share < 0.32 else "weak or W"
    return PhoneLabel(phone_class, error, r_ness)
