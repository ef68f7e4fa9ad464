"""Templates: a prompt as a sequence of states, each saying how well every phone would fit there."""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from roarbit_assets import ROOT
from roarbit_scoring.acoustics.samples import Floats, Indices
from roarbit_scoring.phonetics.lexicon import VOWELS, WORD_BREAK
from roarbit_scoring.phonetics.phones import CODA_R, PHONE_INDEX, PHONES, SILENCE, classes_of
from roarbit_scoring.phonetics.sounds import Place, find_places, sound_named

EDGE = -1  # the owner of the states that take in whatever comes before and after the prompt

# How well a phone fits a state, where the intended phone is 1.
_MISMATCH = 0.003
_STAND_IN = 0.3
_AT_THE_EDGE = 0.1
_HESITATION = 0.5
_HIDING_AT_THE_EDGE = 0.03  # for the target or a usual error, which must not escape into the edge
_STATES_IN_VOWEL = 3
_STATES_IN_TARGET = 2


@dataclass(frozen=True)
class Template:
    states: Floats
    """(states, phones). A place accepts its rivals too, so a wrong sound aligns as well as a right one."""
    owners: Indices
    """The index into `symbols` that each state belongs to, or `EDGE`."""
    symbols: tuple[str, ...]
    places: tuple[Place, ...]


@cache
def _leniency() -> dict:
    return tomllib.loads((ROOT / "model" / "leniency.toml").read_text(encoding="utf-8"))


@cache
def members(phones: str) -> Floats:
    """1 for each class named in "A|B C", 0 for the rest."""
    weights = np.zeros(len(PHONES), np.float32)
    weights[[PHONE_INDEX[phone] for phone in phones.replace("|", " ").split()]] = 1
    return weights


def hesitations() -> Floats:
    """The sounds of "a" and "um"."""
    return members(_leniency()["hesitations"])


def stand_ins(phone: str) -> str:
    """The phones that children, and other accents, say for this one. They are forgiven."""
    return _leniency()["stand_ins"].get(phone, "")


@cache
def rival_members(sound: str, kind: str) -> Floats:
    return members(" ".join(sound_named(sound).kinds[kind].rivals.values()))


def exact_states(sequence: str) -> Floats:
    """The states of a sequence such as a rival's "W W" or a target's "R|ER R|ER", with no leniency."""
    states = np.array([members(state) for state in sequence.split()], np.float32)
    return np.maximum(states.reshape(-1, len(PHONES)), _MISMATCH / 3)


def _lenient(symbol: str, phone: str, following: str) -> Floats:
    """The state for a phone that is not judged, which also accepts its usual stand-ins."""
    weights = members(phone) + _STAND_IN * members(stand_ins(phone))
    if symbol.endswith("0"):
        weights = np.maximum(weights, 0.6 * members("AH IH EH IY UH"))
    if following == CODA_R:  # vowels merge before r, and take on its colour
        weights = np.maximum(np.sqrt(weights), 0.1 * members("ER EE EY OW"))
    return weights


def _edge_state(sound: str) -> Floats:
    weights = np.maximum(_AT_THE_EDGE, _HESITATION * hesitations())
    about = sound_named(sound)
    spoken = members(" ".join([about.target, about.weak, *about.usual_errors.values()]))
    return np.maximum(np.where(spoken, _HIDING_AT_THE_EDGE, weights), members(SILENCE))


def phone_classes(pronunciation: str) -> list[str]:
    """One class for each symbol; a break between words is silence."""
    words = [classes_of(word.split()) for word in pronunciation.split(WORD_BREAK)]
    return [phone for word in words for phone in (*word, SILENCE)][:-1]


@lru_cache(512)
def from_pronunciation(pronunciation: str, sound: str) -> Template:
    symbols, phones = pronunciation.split(), phone_classes(pronunciation)
    places = find_places(pronunciation, sound)
    fits = [_lenient(*trio) for trio in zip(symbols, phones, [*phones[1:], SILENCE], strict=True)]
    counts = [
        _STATES_IN_VOWEL if phone in VOWELS and "0" not in symbol else 1
        for symbol, phone in zip(symbols, phones, strict=True)
    ]
    edge = _edge_state(sound)

    def neighbours(index: int) -> Floats:
        around = [members(SILENCE), *fits, members(SILENCE)]
        return np.maximum(around[index], around[index + 2])

    for place in places:  # so that no word break absorbs the target, which would seem left out
        fits[place.index] = members("")
    for index, symbol in enumerate(symbols):
        if symbol == WORD_BREAK:  # a pause is optional
            fits[index] = np.maximum(members(SILENCE), 0.9 * neighbours(index))
    for place in places:
        said = np.maximum(members(sound_named(sound).target), rival_members(sound, place.kind))
        fits[place.index] = np.maximum(said, _STAND_IN * neighbours(place.index))
        counts[place.index] = _STATES_IN_TARGET
    owners = np.repeat(np.arange(len(symbols)), counts)
    states = np.vstack([edge, np.array(fits)[owners], edge])
    return Template(
        np.maximum(states, _MISMATCH, dtype=np.float32), np.r_[EDGE, owners, EDGE], tuple(symbols), places
    )


def from_exemplar(plain: Template, phones: Floats, owners: Indices) -> Template:
    """A template from a good speaker's frames of phone probabilities, and the symbol each belongs to.

    The places and breaks keep the states of `plain`, the pronunciation's template.
    """
    kept = {place.index for place in plain.places} | set(range(len(plain.symbols))) - set(owners.tolist())
    states, new_owners = [plain.states[:1]], [EDGE]
    for index, symbol in enumerate(plain.symbols):
        own = plain.states[plain.owners == index]
        if index not in kept and symbol != WORD_BREAK:
            frames = phones[owners == index]
            parts = np.array_split(frames, min(len(frames), len(own) + 1))
            heard = np.array([part.mean(axis=0) for part in parts])
            heard[:, PHONE_INDEX[SILENCE]] = 0
            own = np.maximum(heard / (heard.max(axis=1, keepdims=True) + 1e-3), _STAND_IN * own[0])
        states.append(own)
        new_owners += [index] * len(own)
    stacked = np.maximum(np.vstack([*states, plain.states[:1]]), _MISMATCH, dtype=np.float32)
    return Template(stacked, np.array([*new_owners, EDGE]), plain.symbols, plain.places)
