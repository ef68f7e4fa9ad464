"""Makes up prompts that an example might have been answering, with the judge's right answer for each.

A real "wing" answers "ring" wrongly, "sting" as another word, and "winged horse" as only its beginning.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from roarbit_scoring.alignment.templates import members, rival_members, stand_ins
from roarbit_scoring.phonetics.lexicon import CONSONANTS, VOWELS, WORD_BREAK, lookup
from roarbit_scoring.phonetics.phones import PLAIN_ER
from roarbit_scoring.phonetics.sounds import Place, Sound, find_places
from roarbit_scoring.verdict.judge import BEGUN, OTHER, WHOLE
from training.corpus import BRITISH
from training.examples.labels import SETS, PhoneLabel
from training.examples.stream import Example
from training.sets.tokens import differences

LEFT_OUT = PhoneLabel("nothing")
_MOST_QUESTIONS = 4
# A phone that is rarer than this share of all is always asked about, as itself or as an error.
_RARE_RIGHT, _RARE_WRONG = 0.035, 0.006
_FEWEST_OF_A_CLUSTER = 4
_LAST_CONSONANTS = ("T", "D", "K", "P", "N", "S", "Z", "G", "M", "V")


class Truth(NamedTuple):
    right: float
    errors: tuple[str, ...]
    """The rivals that were said, if the sound was not right. Empty if the error is none of the rivals."""
    weight: float = 1.0


class PromptPhone(NamedTuple):
    symbol: str
    """The phone that the prompt asks for."""
    label: PhoneLabel | None
    """The label of what was really said there."""


@dataclass
class TrainingPrompt:
    sound: str
    pronunciation: str
    extent: int
    truths: list[Truth | None] = field(default_factory=list)
    """The truth at each place. Empty unless the prompt was said whole."""


def _bare(symbol: str) -> str:
    return symbol.rstrip("012")


def _own_prompt(example: Example) -> list[PromptPhone]:
    """The prompt that the example says. Stress is the dictionary's, and a British "bird" asks for its r."""
    slots: list[PromptPhone] = []
    for word, text in example.texts.items():
        said = [each for each in example.said if each.word == word]
        usual = "".join(lookup(text)[:1]).split()
        stresses = iter([symbol[-1] for symbol in usual if symbol[-1].isdigit()] or ["1"])
        own = [PromptPhone("ER" if each.symbol == PLAIN_ER else each.symbol, each.label) for each in said]
        own = [
            each._replace(symbol=each.symbol + next(stresses, "0")) if each.symbol in VOWELS else each
            for each in own
        ]
        if example.corpus == BRITISH and usual[-1:] == ["ER0"] and own[-1].symbol == "AH0":
            own[-1] = own[-1]._replace(symbol="ER0")
        slots += [*own, PromptPhone(WORD_BREAK, None)]
    if (
        example.form == "held"
        and slots[-2].symbol.startswith("ER")
        and (len(slots) == 2 or slots[0].symbol[-1].isdigit())
    ):
        slots[-2] = slots[-2]._replace(symbol="R")
    if example.before == ("W", "AH"):
        slots[0] = slots[0]._replace(label=PhoneLabel("W"))
    return slots[:-1]


def _written(slots: Sequence[PromptPhone]) -> str:
    return " ".join(each.symbol for each in slots)


def _errors(sound: Sound, place: Place, name: str) -> tuple[str, ...]:
    """The rivals that end in one of the classes of this set."""
    rivals, classes = sound.kinds[place.kind].rivals, SETS.get(name, ())
    if name == LEFT_OUT.first:
        return tuple(each for each in ("nothing", "vowel") if each in rivals)[: 1 + (not place.before_vowel)]
    return tuple(
        each
        for each, states in rivals.items()
        if states and set(states.split()[-1].split("|")) & set(classes)
    )


def _truth(sound: Sound, place: Place, label: PhoneLabel | None) -> Truth | None:
    if label is None:
        return None
    target = set(sound.target.split("|"))
    first, second = set(SETS.get(label.first, ())), set(SETS[label.second])
    if not first & target:
        return Truth(0, _errors(sound, place, label.first), label.weight**2)
    if first <= target:
        if second & target:  # the label is a little doubtful, and names no error
            return Truth(1, (), label.weight**2)
        return Truth(label.weight, _errors(sound, place, label.second))
    return Truth(0, ()) if label.second == "no r" and label.weight < 0.3 else None


def _with_neighbours(symbols: Sequence[str], at: int) -> tuple[str, ...]:
    padded = [WORD_BREAK, *symbols, WORD_BREAK]
    return tuple(
        "V" if each[-1].isdigit() else each for each in (padded[at], _bare(symbols[at]), padded[at + 2])
    )


def _is_one_sound_for_another(asked: str, said: str) -> bool:
    """Whether `asked` is a sound alone and `said` is short enough to be a try at it, not another word."""
    return len(asked.split()) == 1 and len(said.split()) <= 2


class PromptMaker:
    def __init__(self, examples: Sequence[Example], sounds: Sequence[Sound]) -> None:
        """The `examples` show how common each phone is, and which clusters English has."""
        self._sounds = sounds
        spoken = [_written(_own_prompt(each)) for each in examples if each.said]
        counts = Counter(_bare(symbol) for each in spoken for symbol in each.split())
        self._shares = defaultdict(
            lambda: 1e-6, {name: count / counts.total() for name, count in counts.items()}
        )
        natural = [
            each.split()
            for each, example in zip(spoken, (e for e in examples if e.said), strict=True)
            if example.form == "words"
        ]
        clusters = Counter(_with_neighbours(each, at) for each in natural for at in range(len(each)))
        self._clusters = {each for each, count in clusters.items() if count >= _FEWEST_OF_A_CLUSTER}
        self._prompts: dict[str, list[str]] = {
            sound.name: sorted((each for each in spoken if find_places(each, sound.name)), key=len)
            for sound in sounds
        }
        self._asked_for = {
            said: [
                asked
                for asked in (*CONSONANTS, *VOWELS)
                if said in stand_ins(asked).split()
                and asked != "ER"
                and (asked in VOWELS) == (said in VOWELS)
            ]
            for said in (*CONSONANTS, *VOWELS)
        }

    def _edits(
        self, slots: list[PromptPhone], example: Example, sound: Sound, rng: np.random.Generator
    ) -> Iterator[list[PromptPhone]]:
        """Yields the prompt as it was said, with the sound in another phone's place, or with it added."""
        targets = sound.target.split("|")
        consonant, is_held = targets[0], example.form == "held"
        oversampling = (3 if sound.formants else 1) * (3 if is_held else 1)
        symbols = [each.symbol for each in slots]
        if (
            any(_bare(each) in targets for each in symbols)
            and rng.random() < oversampling * _RARE_RIGHT / self._shares[consonant]
        ):
            yield slots

        def is_beside_target(start: int, end: int) -> bool:
            before, after = (
                [each for each in side if each != WORD_BREAK] for side in (symbols[:start], symbols[end:])
            )
            return any(_bare(each) in targets for each in (*before[-1:], *after[:1]))

        def is_possible(edited: list[PromptPhone], at: int) -> bool:
            return (
                "held" in sound.kinds
                if is_held
                else _with_neighbours(_written(edited).split(), at) in self._clusters
            )

        for at, (symbol, label) in enumerate(slots):
            is_spoiled = at == 0 and example.before == ("ER",) and bool(sound.formants)
            chance = 1 if is_spoiled else oversampling * _RARE_WRONG / self._shares[_bare(symbol)]
            if (
                label is None
                or rng.random() > chance
                or _bare(symbol) in targets
                or (is_held and at + 1 < len(slots))
            ):
                continue
            if not is_beside_target(at, at + 1):
                is_syllable = symbol[-1].isdigit() and not (is_held and (at == 0 or symbols[0][-1].isdigit()))
                if is_syllable and "ER" not in targets:
                    continue
                edited = [
                    *slots[:at],
                    PromptPhone("ER" + symbol[-1] if is_syllable else consonant, label),
                    *slots[at + 1 :],
                ]
                is_a_rival = any(
                    members(" ".join(SETS[label.first])) @ rival_members(sound.name, kind)
                    for kind in sound.kinds
                )
                if is_possible(edited, at) and (is_a_rival or rng.random() < (0.3 if is_held else 0.04)):
                    yield edited
        for at in rng.integers(
            len(slots) + 1, size=rng.poisson(0.12 * oversampling**1.5 / (4 if is_held else 1))
        ):
            edited = [*slots[:at], PromptPhone(consonant, LEFT_OUT), *slots[at:]]
            is_in_place = (
                at == len(slots)
                if is_held
                else _with_neighbours(_written(edited).split(), at)[::2] != ("V", "V")
            )
            if is_in_place and is_possible(edited, at) and not is_beside_target(at, at):
                yield edited

    def _with_other_errors(
        self, slots: list[PromptPhone], sound: Sound, rng: np.random.Generator
    ) -> list[PromptPhone]:
        """Adds errors to be forgiven, since a child often lacks other sounds, or drops a last consonant."""
        slots, targets = list(slots), sound.target.split("|")
        for at in rng.integers(len(slots), size=rng.poisson(0.35)):
            asked = [each for each in self._asked_for.get(_bare(slots[at].symbol), ()) if each not in targets]
            if asked and _bare(slots[at].symbol) not in targets:
                slots[at] = PromptPhone(
                    rng.choice(asked) + slots[at].symbol[len(_bare(slots[at].symbol)) :], None
                )
        if len(slots) > 1 and rng.random() < 0.06 and (last := rng.choice(_LAST_CONSONANTS)) not in targets:
            slots.append(PromptPhone(str(last), None))
        return slots

    def _other_prompt(self, sound: str, said: str, rng: np.random.Generator) -> str:
        """A random prompt. Most are about as long as what was said, and many share sounds with it."""
        prompts = self._prompts[sound]
        if rng.random() < 0.3:
            return prompts[rng.integers(len(prompts))]
        places = rng.normal(
            bisect_left(prompts, len(said), key=len), len(prompts) / 6, rng.choice([1, 6, 25])
        )
        near = (prompts[int(at)] for at in places.clip(0, len(prompts) - 1))
        return max(near, key=lambda each: len(set(each.split()) & set(said.split())) / len(each) ** 0.5)

    def questions(self, example: Example, rng: np.random.Generator) -> Iterator[TrainingPrompt]:
        slots = _own_prompt(example) if example.said else []
        is_whole, said = example.reached == len(example.said), _written(slots)
        ends = [0, *(at + 1 for at, each in enumerate(slots) if each.symbol != WORD_BREAK)]
        so_far = _written(slots[: ends[example.reached]])
        edits = [
            (sound, each)
            for sound in self._sounds
            if slots
            for each in self._edits(slots, example, sound, rng)
        ]
        # The prompts that were answered rightly come first.
        order = sorted(rng.permutation(len(edits)), key=lambda at: edits[at][1] is not slots)
        for at in order[: _MOST_QUESTIONS if is_whole else bool(example.reached)]:
            sound, edited = edits[at]
            asked = edited if example.form == "held" else self._with_other_errors(edited, sound, rng)
            places = find_places(_written(asked), sound.name)
            truths = [_truth(sound, place, asked[place.index].label) for place in places]
            if places:
                yield TrainingPrompt(
                    sound.name, _written(asked), WHOLE if is_whole else BEGUN, truths * is_whole
                )
        if (
            is_whole
            and example.form == "words"
            and [each[-1].isdigit() for each in said.split()] == [False, True]
        ):
            sound = self._sounds[int(rng.integers(len(self._sounds)))]
            if "held" in sound.kinds and members(_bare(slots[0].symbol)) @ rival_members(sound.name, "held"):
                yield TrainingPrompt(sound.name, sound.target.split("|")[0], WHOLE)
        for _ in range(2 if slots else 4):
            sound = self._sounds[0 if rng.random() < 0.3 else int(rng.integers(len(self._sounds)))]
            other = self._other_prompt(sound.name, said, rng)
            if not slots:
                is_alone = "held" in sound.kinds and rng.random() < 0.4
                yield TrainingPrompt(sound.name, sound.target.split("|")[0] if is_alone else other, OTHER)
            elif rng.random() < 0.13:
                rest = (
                    other.split()[-3:]
                    if rng.random() < 0.5 and WORD_BREAK not in other
                    else [WORD_BREAK, other]
                )
                longer = " ".join([said, *rest])
                if any(each.isdigit() for each in "".join(rest)) and find_places(longer, sound.name):
                    yield TrainingPrompt(sound.name, longer, BEGUN)
            elif not _is_one_sound_for_another(other, so_far) and all(
                differences(" ".join(other.split()[:end]), so_far, sound.name) >= 2
                for end in (len(so_far.split()), None)
            ):
                yield TrainingPrompt(sound.name, other, OTHER)
