"""The target sounds, and where a pronunciation holds them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from msgspec import Struct, convert, toml

from roarbit_assets import ROOT
from roarbit_scoring.phonetics.lexicon import CONSONANTS, WORD_BREAK, PromptError
from roarbit_scoring.phonetics.teaching import Teaching, with_shared_parts

_LAST_AGE_WITH_NORM = 12


@dataclass(frozen=True)
class Place:
    """One occurrence of the target sound."""

    index: int
    """Position in `pronunciation.split()`."""
    context: str
    kind: str
    """Places of one kind share their rivals."""
    before_vowel: bool
    """Whether a vowel follows in the same word, so that every accent says an r here."""
    position: str
    """Where it is in its word: "initial", "medial" or "final". A whole word is initial."""
    narrow_context: str
    """The context with its position, as in "ar:final", if SLPs divide it so. Otherwise just `context`."""


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """Gives a place its context and kind. The first rule that matches is used.

    `phone`, `before` and `after` are regular expressions on the phone and on its neighbours in the word.
    V is any vowel, C any consonant and # the word's edge.
    """

    phone: str
    context: str
    kind: str
    before: str = ".+"
    after: str = ".+"
    spans: tuple[int, int] = (0, 0)
    """How many phones before and after count as part of it for its position: "arm" has an initial ar."""


class Rivals(Struct, frozen=True, forbid_unknown_fields=True):
    """What may be said instead at one kind of place.

    A rival is a sequence of the network's classes, with | between alternatives. The part of its name
    before any colon is what a result reports as `heard`.
    """

    rivals: dict[str, str]
    spoilers: dict[str, str] = {}
    """Rivals that contain the target, as in "wuh-ring". The judge learns how much each counts."""
    caution: dict[str, float] = {}
    """Each error's weight in training the judge. It is over 1 for a distortion, since a real one may sound
    milder than our synthetic ones, and under 1 for an error that children hardly make."""


class Formants(Struct, frozen=True, forbid_unknown_fields=True):
    """The F3 norms of a sound, such as r, that is right when its F3 is low."""

    f3_hz_by_age: dict[int, int]
    f3_share: float
    """An adult's F3 in the sound, divided by the F3 of their plain vowels."""
    nearness_shares: tuple[float, float]
    """The shares at which nearness is 100 and 0."""

    def norm_hz(self, age: float) -> float:
        return float(np.interp(age, list(self.f3_hz_by_age), list(self.f3_hz_by_age.values())))

    def child_norm_hz(self, age: float | None) -> float | None:
        """The norm for a child. None after 12, when voices differ too much and their own vowels serve."""
        return self.norm_hz(age) if age is not None and age <= _LAST_AGE_WITH_NORM else None


class Sound(Struct, frozen=True, forbid_unknown_fields=True):
    """All that is particular to one sound, read from its folder in `roarbit_assets/sounds`."""

    name: str
    order: int
    """The sound's rank wherever sounds are listed."""
    target: str
    """The network's classes that are the sound, with | between them."""
    usual_errors: dict[str, str]
    """The phones that children say instead, by what a result calls them."""
    contexts: dict[str, str]
    """Each context's name, and the words that an SLP would use for it."""
    rules: tuple[Rule, ...]
    by_position: dict[str, tuple[str, ...]] = {}
    """The contexts that a goal may narrow to one place in the word, and the positions that English has."""
    kinds: dict[str, Rivals] = {}
    """The rivals at each kind of place. Empty for a sound that the scorer does not judge."""
    alone: str = ""
    """The prompt for the sound by itself."""
    spectrogram_top_hz: int = 8000
    star_target: str = ""
    star_rivals: dict[str, str] = {}
    weak: str = ""
    """The network's classes that are a weak try at the sound."""
    formants: Formants | None = None
    is_hiss: bool = False
    """Whether it lies above 4 kHz, where a telephone or a Bluetooth headset carries nothing."""
    may_be_slushy: bool = False
    """Whether children say it with the air going over the sides of the tongue."""
    adult_judges: bool = False
    """True if an adult must judge, because the scorer praises too many errors (see docs/accuracy.md)."""
    teaching: Teaching | None = None
    """None for a sound that is judged but has no built-in words."""

    @property
    def is_scored(self) -> bool:
        return bool(self.kinds)

    @property
    def stand_ins(self) -> dict[str, str]:
        """Each phone of the usual errors, the commonest first, and what a result calls it."""
        return {phone: name for name, phones in self.usual_errors.items() for phone in phones.split("|")}

    def needs_adult(self, *, slushy: bool = False) -> bool:
        """Whether an adult must judge, for a child who does or does not have a lateral lisp."""
        return self.adult_judges or not self.is_scored or (slushy and self.may_be_slushy)

    def f3_target_hz(self, age: float) -> float | None:
        """The F3 of a right sound at this age; None for a sound that is not judged by F3."""
        return self.formants.norm_hz(age) if self.formants else None

    @property
    def rival_names(self) -> list[str]:
        """The names of the rivals at every kind of place, except for leaving the sound out."""
        return sorted({name for kind in self.kinds.values() for name, each in kind.rivals.items() if each})

    @property
    def recording_rate_hz(self) -> int:
        """The rate to keep recordings at, so that an SLP can hear all of the sound."""
        return 32_000 if self.is_hiss else 16_000


@cache
def _scored_sounds() -> dict[str, Sound]:
    sounds = []
    for file in (ROOT / "sounds").glob("*/sound.toml"):
        stated = toml.decode(file.read_bytes()) | {"name": file.parent.name}
        if (teaching := file.with_name("teaching.toml")).exists():
            stated["teaching"] = with_shared_parts(toml.decode(teaching.read_bytes()))
        sounds.append(convert(stated, Sound, str_keys=True))
    return {sound.name: sound for sound in sorted(sounds, key=lambda sound: sound.order)}


@cache
def _by_ear_sounds() -> dict[str, Sound]:
    stated = toml.decode((ROOT / "sounds" / "by_ear.toml").read_bytes())
    shared = stated["shared"]
    return {
        name: Sound(
            name=name,
            order=order,
            target=own["target"],
            usual_errors=own["usual_errors"],
            contexts={context: label.format(name) for context, label in shared["contexts"].items()},
            rules=tuple(Rule(own["target"], kind="", **rule) for rule in shared["rules"]),
            teaching=Teaching(own["letters"], tuple(shared["crew"])),
        )
        for order, (name, own) in enumerate(stated["sounds"].items(), len(_scored_sounds()) + 1)
    }


def sound_names() -> tuple[str, ...]:
    """Every sound that the scorer judges."""
    return tuple(_scored_sounds())


def taught_sounds() -> tuple[str, ...]:
    """The scored sounds that have lessons and words of their own."""
    return tuple(name for name, sound in _scored_sounds().items() if sound.teaching)


def playable_sounds() -> tuple[str, ...]:
    """The taught sounds, and then those that only an adult judges."""
    return (*taught_sounds(), *_by_ear_sounds())


def sound_named(name: str) -> Sound:
    return _by_ear_sounds().get(name) or scored_sound(name)


def scored_sound(name: str) -> Sound:
    if name not in _scored_sounds():
        raise PromptError(f'Roarbit does not judge "{name}". Choose from: {", ".join(sound_names())}.')
    return _scored_sounds()[name]


def teaching_of(name: str) -> Teaching:
    if not ((sound := _scored_sounds().get(name) or _by_ear_sounds().get(name)) and sound.teaching):
        raise PromptError(f'Roarbit does not teach "{name}". Choose from: {", ".join(playable_sounds())}.')
    return sound.teaching


def context_labels(sound: str) -> dict[str, str]:
    return sound_named(sound).contexts


@cache
def narrow_labels(sound: str) -> dict[str, str]:
    """The label of each narrow context, such as "final ar" for "ar:final"."""
    return {
        f"{context}:{position}": f"{position} {context_labels(sound)[context]}"
        for context, positions in sound_named(sound).by_position.items()
        for position in positions
    }


def goal_labels(sound: str) -> dict[str, str]:
    """The label of every context that a goal may name."""
    return context_labels(sound) | narrow_labels(sound)


def broad(context: str) -> str:
    """The context without its position: "ar" for "ar:final"."""
    return context.partition(":")[0]


def is_among(context: str, contexts: Collection[str]) -> bool:
    """Whether the context, or its broad form, is in `contexts`. An empty `contexts` allows any."""
    return not contexts or context in contexts or broad(context) in contexts


def phone_matches(pattern: str, symbol: str) -> bool:
    """Whether the symbol matches a pattern that is written as in a `Rule`."""
    group = "#" if symbol == WORD_BREAK else "C" if symbol in CONSONANTS else "V"
    return group in pattern.split("|") or re.fullmatch(pattern, symbol) is not None


@lru_cache(4096)
def find_places(pronunciation: str, sound: str) -> tuple[Place, ...]:
    """Every occurrence of the sound, in order. "Brother" has a blend and an unstressed er."""
    rules = sound_named(sound).rules
    symbols = [WORD_BREAK, *pronunciation.split(), WORD_BREAK]
    places = []
    for index, (before, phone, after) in enumerate(zip(symbols, symbols[1:], symbols[2:], strict=False)):
        for rule in rules:
            if (
                re.fullmatch(rule.phone, phone)
                and phone_matches(rule.before, before)
                and phone_matches(rule.after, after)
            ):
                is_first = symbols[index - rule.spans[0]] == WORD_BREAK
                is_last = symbols[index + 2 + rule.spans[1]] == WORD_BREAK
                position = "initial" if is_first else "final" if is_last else "medial"
                narrow = f"{rule.context}:{position}"
                narrow = narrow if narrow in narrow_labels(sound) else rule.context
                places.append(
                    Place(index, rule.context, rule.kind, phone_matches("V", after), position, narrow)
                )
                break
    return tuple(places)
