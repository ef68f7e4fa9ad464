"""The picture screener: its words, and what a child's answers show. It has no norms."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from roarbit.practice.content.pictures import picture_of
from roarbit.practice.content.prompts import Level, Twin
from roarbit.practice.content.word_data import word_data
from roarbit.practice.content.wording import pronunciations
from roarbit.practice.dialects import variants
from roarbit.practice.patterns import patterns
from roarbit.practice.plan import LEFT_OUT, SLUSHY, Goal, errors_of
from roarbit.practice.profile import Profile
from roarbit_scoring.phonetics.lexicon import CONSONANTS
from roarbit_scoring.phonetics.phones import DISTORTED, OMITTED
from roarbit_scoring.phonetics.sounds import playable_sounds, sound_named

INITIAL, MEDIAL, FINAL, CLUSTER = POSITIONS = ("initial", "medial", "final", "cluster")
_FEWEST_TIMES, _LEAST_SHARE_OF_A_PATTERN, _LEAST_SHARE_OF_A_SOUND = 2, 0.2, 0.5
_STOPS = {"P", "B", "T", "D"}


class Slot(NamedTuple):
    """One consonant of a word. The vowel of "bird" counts as r."""

    index_: int
    phone: str
    position: str
    cluster: int
    """The index at which this consonant's run of consonants starts."""

    @property
    def consonant(self) -> str:
        return "R" if self.phone == "ER" else self.phone

    @property
    def usual_errors(self) -> list[str]:
        return word_data("screener")["errors"][self.phone].split()


@dataclass(frozen=True)
class Item:
    word: Twin

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        phones, slots = [each.rstrip("012") for each in self.word.pronunciation.split()], []
        for is_consonant, run in groupby(range(len(phones)), lambda at: phones[at] in CONSONANTS):
            indices = list(run)
            for at in indices:
                # An r after a vowel is part of that vowel, and makes no cluster.
                beside = [each for each in indices if not (each == indices[0] > 0 and phones[each] == "R")]
                is_at_edge = indices[0] == 0 or indices[-1] == len(phones) - 1
                alone = INITIAL if at == 0 else FINAL if at == len(phones) - 1 else MEDIAL
                is_cluster = is_consonant and is_at_edge and at in beside and len(beside) > 1
                if is_consonant or phones[at] == "ER":
                    slots.append(Slot(at, phones[at], CLUSTER if is_cluster else alone, indices[0]))
        return tuple(slots)

    def allowed(self, slot: Slot, profile: Profile) -> set[str]:
        """What counts as correct in a slot: the adult form, and the forms of the child's dialect."""
        after = [*self.word.pronunciation.split(), ""][slot.index_ + 1]
        is_silent = slot.consonant == "R" and not (profile.rhotic or after[-1:].isdigit())
        own = variants(profile.dialect, self.word.pronunciation, slot.index_)
        return {slot.phone, *own, *((OMITTED, "AH") if is_silent else ())}


@cache
def items() -> dict[str, Item]:
    words = word_data("screener")["words"]
    return {text: Item(Twin(text, pronunciations(text)[0], picture_of(text))) for text in words}


@cache
def sound_of(consonant: str) -> str:
    return next(name for name in playable_sounds() if consonant in sound_named(name).target.split("|"))


class ScreenerAnswer(NamedTuple):
    word: str
    slot: Slot
    said: str
    is_correct: bool


_AnswerTest = Callable[[ScreenerAnswer], bool]
_PATTERNS: dict[str, tuple[_AnswerTest, _AnswerTest]] = {
    # Two tests a pattern: whether it could show in this slot, and whether a wrong answer shows it.
    "fronting": (
        lambda answer: answer.slot.phone in ("K", "G", "NG", "SH"),
        lambda answer: answer.said in (("S", "Z") if answer.slot.phone == "SH" else ("T", "D", "N")),
    ),
    "stopping": (
        lambda answer: answer.slot.phone in ("F", "V", "TH", "DH", "S", "Z", "SH", "ZH", "CH", "JH"),
        lambda answer: answer.said in _STOPS,
    ),
    "gliding": (
        lambda answer: answer.slot.phone in ("R", "L") and answer.slot.position != FINAL,
        lambda answer: answer.said in ("W", "Y"),
    ),
    "cluster_reduction": (
        lambda answer: answer.slot.position == CLUSTER,
        lambda answer: answer.said == OMITTED,
    ),
    "final_consonant_deletion": (
        lambda answer: answer.slot.position == FINAL and answer.slot.consonant != "R",
        lambda answer: answer.said == OMITTED,
    ),
}


class Finding(NamedTuple):
    pattern: str
    shown: list[ScreenerAnswer]
    times: int
    chances: int
    """A cluster is one chance, however many consonants it has."""

    @property
    def is_marked(self) -> bool:
        return self.times >= _FEWEST_TIMES and self.times >= _LEAST_SHARE_OF_A_PATTERN * self.chances


class Results:
    def __init__(self, said: Mapping[str, Sequence[str]], profile: Profile) -> None:
        self.answers = [
            ScreenerAnswer(text, slot, phone, phone in item.allowed(slot, profile))
            for text, item in items().items()
            for slot, phone in zip(item.slots, said.get(text, ()), strict=False)
        ]
        self.correct = sum(each.is_correct for each in self.answers)

    @property
    def inventory(self) -> dict[str, list[str]]:
        """The consonants that the child made in each position, whether or not they belonged there."""
        made = defaultdict(set)
        for each in self.answers:
            made[each.slot.position].add("R" if each.said == "ER" else each.said)
        return {position: [each for each in CONSONANTS if each in made[position]] for position in POSITIONS}

    @property
    def errors(self) -> dict[str, dict[str, list[ScreenerAnswer]]]:
        """For each consonant that was ever wrong, all of its answers by position."""
        wrong = {each.slot.consonant for each in self.answers if not each.is_correct}
        return {
            consonant: {
                position: [
                    each
                    for each in self.answers
                    if (each.slot.consonant, each.slot.position) == (consonant, position)
                ]
                for position in POSITIONS
            }
            for consonant in CONSONANTS
            if consonant in wrong
        }

    @cached_property
    def findings(self) -> list[Finding]:
        def places(answers: Sequence[ScreenerAnswer], name: str) -> int:
            return len(
                {
                    (each.word, each.slot.cluster if name == "cluster_reduction" else each.slot.index_)
                    for each in answers
                }
            )

        found = []
        for name, (applies, shows) in _PATTERNS.items():
            chances = list(filter(applies, self.answers))
            shown = [each for each in chances if not each.is_correct and shows(each)]
            found.append(Finding(name, shown, places(shown, name), places(chances, name)))
        return found

    def _pattern_goals(self) -> Iterator[Goal]:
        for finding in (each for each in self.findings if each.is_marked):
            parts = patterns()[finding.pattern].parts
            touched = {sound_of(each.slot.consonant) for each in finding.shown}
            sound, *others = [each for each in parts if each in touched] or parts
            yield Goal(sound, level=Level.WORD, pattern=finding.pattern, others=tuple(others))

    def _sound_goals(self) -> Iterator[Goal]:
        """Goals for the errors that no marked pattern explains."""
        explained = {answer for each in self.findings if each.is_marked for answer in each.shown}
        for consonant in self.errors:
            own = [
                each for each in self.answers if each.slot.consonant == consonant and each not in explained
            ]
            wrong = Counter(each.said for each in own if not each.is_correct)
            if wrong.total() >= max(_FEWEST_TIMES, _LEAST_SHARE_OF_A_SOUND * len(own)):
                sound, said = sound_of(consonant), wrong.most_common(1)[0][0]
                # A distorted hiss may be lateral, which only an adult can judge.
                instead = {OMITTED: LEFT_OUT, DISTORTED: SLUSHY, **sound_named(sound).stand_ins}.get(said)
                yield Goal(sound, level=Level.WORD, instead=instead if instead in errors_of(sound) else None)

    @property
    def drafts(self) -> list[Goal]:
        return [*self._pattern_goals(), *self._sound_goals()]
