"""An endless, seeded stream of examples: words, sentences, held sounds and noises, recorded in homes."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from roarbit_scoring.acoustics.conditions import Conditions
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.acoustics.spectra import HOP
from roarbit_scoring.phonetics.lexicon import VOWELS
from training.altering.homes import Homes
from training.altering.splicing import BLEND_STARTS, Piece, Splicer, join
from training.corpus import BRITISH, CLEAR, LEARNERS, TRACK_STEP_S, Phone, Recording, Word, step_of
from training.examples import labels
from training.examples.saying import PHONE, SILENT, Said, Saying, say

Form = Literal["words", "running", "held", "noise"]
"""A "running" example has parts of the neighbouring words too, so it answers no prompt."""

SHARES = {
    "librispeech": 0.27,
    "robotutor": 0.17,
    "tsp": 0.11,
    "children": 0.13,
    LEARNERS: 0.02,
    BRITISH: 0.1,
    "speech-commands": 0.08,
    "wake-words": 0.02,
    "an4": 0.03,
    "hillenbrand": 0.04,
    "mrt": 0.06,
}
_WORD_WEIGHTS = {"R": 4.5, "ER": 3, "EE": 6, "W": 4.5, "TH": 4, "CH": 3.5, "SH": 2.5, "G": 2.8, "L": 1.7}
_WORD_WEIGHTS |= dict.fromkeys(("K", "F", "Z", "S", "UH", "Y", "JH"), 1.7)
_HOLD_WEIGHTS = {
    "R": 3,
    "ER": 3.5,
    "L": 4,
    "S": 2.5,
    "Z": 2,
    "SH": 2.2,
    "F": 2,
    "TH": 1.5,
    "W": 1.2,
    "UW": 0.8,
}
_HOLD_WEIGHTS |= {"AH": 0.6, "EE": 0.5, "V": 0.7, "Y": 0.4, "DH": 0.3, "N": 0.4, "M": 0.3, "HH": 0.3}
_HOLD_WEIGHTS |= dict.fromkeys(("AA", "AO", "UH", "OW", "IY", "IH", "EH", "AE"), 0.3)
_JUDGED = ("R", "ER", "W", "W", "L", "S", "Z", "SH", "CH", "CH", "TH", "F", "K", "G", "G")
_GLIDES_FROM = ("AA", "AA", "IY", "IY", "AE", "L", "SH", "S")
_SHORTEST_HOLDABLE_S = 0.085
# The phones that may be spliced in for each consonant, which include the consonant itself.
_SWAPS = {
    "S": "S S TH TH SH T F Z",
    "Z": "Z Z DH S D",
    "SH": "SH SH S CH",
    "CH": "CH CH SH T JH",
    "TH": "TH TH S T F",
    "F": "F F P S TH",
    "T": "T S CH",
    "P": "P F",
}
# The most room noise around a voice. Trained on less, the network takes long noise for a faint held f.
_LONGEST_ROOM_STEPS = 90
_WORD_S = 0.35  # shorter words are drawn less often, as running speech has swallowed them


@dataclass
class Example:
    samples: Floats
    targets: Floats
    """One row for every 10 ms, with the columns of `saying`."""
    conditions: Conditions
    form: Form
    said: list[Said]
    """The phones of the answer, without any that come before it."""
    reached: int
    """How many phones of `said` the recording holds, since it may end early."""
    texts: dict[int, str]
    """The spelling of each word."""
    corpus: str
    age: int | None
    before: tuple[str, ...] = ()
    """The phones of a false start or a hesitation."""


class Stream:
    def __init__(self, recordings: list[Recording], homes: Homes) -> None:
        self._homes, self._rng = homes, np.random.default_rng(0)
        self._splicer = Splicer([each for each in recordings if each.corpus in CLEAR], self._rng)
        groups: dict[str, list[tuple[Recording, int]]] = defaultdict(list)
        self._holdable: dict[str, list[tuple[Recording, Word, int]]] = defaultdict(list)
        self._pieces: dict[tuple[str, str], list[Piece]] = defaultdict(list)
        for recording in recordings:
            young = recording.corpus == LEARNERS and recording.is_child
            for at, word in enumerate(recording.words):
                if recording.corpus != "mrt" or at + 1 == len(recording.words):  # skip the carrier phrase
                    groups["children" if young else recording.corpus].append((recording, at))
                    self._index_pieces(recording, word)
        self._words, weights = [], []
        for name, words in groups.items():
            counts = Counter(recording.words[at].text for recording, at in words)
            group = np.array(
                [
                    _sampling_weight(each.words[at]) * counts[each.words[at].text] ** -0.25
                    for each, at in words
                ]
            )
            self._words += words
            weights += list(SHARES.get(name, 0.05) * group / group.sum())
        self._chances = np.cumsum(weights) / np.sum(weights)
        # Each sound has its own judge, so a rare sound needs as many words as a common one.
        self._chances_with = [
            np.cumsum(own) / own.sum()
            for symbol in _JUDGED
            if (
                own := np.multiply(weights, [symbol in each.words[at].symbols for each, at in self._words])
            ).any()
        ]

    def seed(self, seed: int) -> None:
        self._rng.bit_generator.state = np.random.PCG64(seed).state

    def _index_pieces(self, recording: Recording, word: Word) -> None:
        if recording.corpus not in CLEAR:
            return
        if word.symbols[:2] == ["W", "AH"]:
            self._pieces[recording.speaker, "W AH"].append(Piece(recording, word.phones[:2]))
        for at, phone in enumerate(word.phones):
            if phone.symbol in _HOLD_WEIGHTS and (core := _steady_part(recording, phone)):
                self._pieces[recording.speaker, phone.symbol].append(Piece(recording, [core]))
                # Words said one at a time have the most careful sounds, and a first sound more than a last.
                is_careful = len(recording.words) == 1 and (at == 0 or phone.symbol in VOWELS)
                if phone.symbol not in ("Z", "L") or set(word.symbols[at + 1 : at + 2]) & set(VOWELS):
                    self._holdable[phone.symbol] += [(recording, word, at)] * (3 if is_careful else 1)

    def _piece(self, recording: Recording, name: str) -> Piece | None:
        pieces = self._pieces[recording.speaker, name]
        return pieces[self._rng.integers(len(pieces))] if pieces else None

    def _held(self, *, for_prompts: bool) -> tuple[Recording, Saying]:
        """A held sound, alone or at the end of a glide. Some are released into a vowel, as in "rrr-uh"."""
        rng = self._rng
        symbols = [each for each in _HOLD_WEIGHTS if self._holdable[each]]
        weights = np.array([_HOLD_WEIGHTS[each] for each in symbols])
        found = self._holdable[rng.choice(symbols, p=weights / weights.sum())]
        recording, word, at = found[rng.integers(len(found))]
        phone, after = word.phones[at], word.phones[at + 1 : at + 2]
        pieces, holds_s = (
            [Piece(recording, [_steady_part(recording, phone) or phone])],
            [np.exp(rng.uniform(-1.3, 0.5))],
        )
        if for_prompts and rng.random() < 0.12:  # long holds are only for the judge, as they are costly
            holds_s[0] *= 2.5
        if rng.random() < 0.2 and (first := self._piece(recording, rng.choice(_GLIDES_FROM))):
            pieces, holds_s = [first, *pieces], [rng.uniform(0.15, 0.8), holds_s[0] * 0.8]
        elif after and after[0].symbol in VOWELS and phone.symbol not in VOWELS and rng.random() < 0.3:
            release_s = rng.uniform(0.02, 0.25 if for_prompts else 0.1)
            release = replace(after[0], end_s=min(after[0].end_s, after[0].start_s + release_s))
            pieces, holds_s = [Piece(recording, [phone, release])], [holds_s[0] * 0.6]
        joined = join(pieces)
        saying = say(joined, 0, len(joined.samples) // HOP, rng, holds_s=holds_s)
        for each in saying.phones[len(holds_s) :]:
            each.word = -1
        return joined, saying

    def _spliced(self, recording: Recording, word: Word) -> Recording | None:
        rng = self._rng
        if word.phones[-1].end_s - word.phones[0].start_s < 0.2:
            return None
        if word.symbols[0] in ("R", "W", "L") and rng.random() < (0.45 if word.symbols[0] == "W" else 0.22):
            return self._splicer.blend(recording, word, rng.choice(BLEND_STARTS))
        swappable = [index for index, symbol in enumerate(word.symbols) if symbol in _SWAPS]
        if swappable and rng.random() < 0.12:
            index = rng.choice(swappable)
            return self._splicer.substitute(
                recording, word, index, rng.choice(_SWAPS[word.symbols[index]].split())
            )
        return None

    def _false_start(self, recording: Recording, word: Word) -> Recording | None:
        """The word after "uh" or "um", or as in "wuh-ring" and "er-wing"."""
        rng, spoiler = self._rng, {"R": "W AH", "W": "ER"}.get(word.symbols[0])
        if rng.random() > (0.3 if spoiler else 0.04):
            return None
        names = [spoiler] if spoiler and rng.random() < 0.75 else ["AH", "M"][: rng.integers(1, 3)]
        pieces = [piece for name in names if (piece := self._piece(recording, name))]
        if not pieces:
            return None
        pause_s = min(rng.uniform(-0.08, 0.15), recording.words[0].phones[0].start_s)
        pause = Piece(recording, [Phone("", 0, round(pause_s, 2))] if pause_s > 0.02 else [])
        joined = join([*pieces, pause, Piece(recording, word.phones)])
        phones = [each for each in joined.words[0].phones if each.symbol]
        count = len(phones) - len(word.phones)
        joined.words = [Word("", phones[:count], []), replace(word, phones=phones[count:])]
        return joined

    def _words_at(self, recording: Recording, at: int, *, for_prompts: bool) -> tuple[Saying, range, Form]:
        rng, words = self._rng, recording.words
        reach = 5 if rng.random() < (0.15 if for_prompts else 0.03) else 1 + (rng.random() < 0.3)
        earlier, later = int(rng.integers(reach)), int(rng.integers(reach))
        chosen = range(max(at - earlier, 0), min(at + later + 1, len(words)))
        while len(chosen) > 1 and words[chosen[-1]].phones[-1].end_s - words[chosen[0]].phones[0].start_s > 3:
            chosen = chosen[:-1]
        earliest = words[chosen[0] - 1].phones[-1].end_s if chosen[0] else 0
        latest = words[chosen[-1] + 1].phones[0].start_s if chosen[-1] + 1 < len(words) else np.inf
        if running := len(words) > 1 and not for_prompts and rng.random() < 0.2:
            earliest, latest = 0, np.inf
        start_s = max(
            words[chosen[0]].phones[0].start_s - rng.uniform(0.02, 0.16), earliest - rng.uniform(0, 0.03)
        )
        end_s = min(
            words[chosen[-1]].phones[-1].end_s + rng.uniform(0.03, 0.16), latest + rng.uniform(0, 0.03)
        )
        end = min(step_of(end_s), len(recording.samples) // HOP)
        saying = say(recording, max(min(step_of(start_s), end - 6), 0), max(end, 6), rng)
        return saying, chosen, "running" if running else "words"

    def _noise(self) -> Saying:
        rng = self._rng
        noise = self._homes.recorded_noise(int(rng.integers(40, 130)) * HOP, rng)
        if rng.random() < 0.15:  # a hum, a beep or a whistle
            tone = np.sin(np.exp(rng.uniform(np.log(0.02), np.log(1.6))) * np.arange(len(noise), dtype="f"))
            noise = tone + noise * np.float32(rng.uniform(0, 0.8) / noise.std())
        return Saying(noise[: len(noise) // HOP * HOP], np.tile(SILENT, (len(noise) // HOP, 1)))

    def example(self, *, for_prompts: bool) -> Example:
        """The next example. Those `for_prompts` suit the judge: words are whole, and sentences commoner."""
        rng, draw = self._rng, self._rng.random()
        is_aimed = for_prompts and rng.random() < 0.6
        chances = self._chances_with[rng.integers(len(self._chances_with))] if is_aimed else self._chances
        recording, at = self._words[np.searchsorted(chances, rng.random())]
        before: tuple[str, ...] = ()
        form: Form
        if draw < 0.04:
            saying, chosen, form = self._noise(), range(0), "noise"
        elif draw < (0.21 if for_prompts else 0.14):
            (recording, saying), chosen, form = self._held(for_prompts=for_prompts), range(1), "held"
        elif recording.corpus in CLEAR and (
            joined := self._spliced(recording, recording.words[at])
            or (for_prompts and self._false_start(recording, recording.words[at]))
        ):
            recording, chosen, form = joined, range(len(joined.words))[-1:], "words"
            saying = say(joined, 0, len(joined.samples) // HOP, rng)
            before = tuple(each.symbol for each in saying.phones if each.word not in chosen)
        else:
            saying, chosen, form = self._words_at(recording, at, for_prompts=for_prompts)
        samples, targets, conditions = self._recorded(saying, is_speech=form != "noise")
        numbers = [number for number, each in enumerate(saying.phones) if each.word in chosen]
        # A phone counts as reached once the recording holds most of it, or enough of a held one.
        whole, kept = (
            [np.count_nonzero(each[:, PHONE] == n) for n in numbers] for each in (saying.targets, targets)
        )
        is_reached = [heard >= min(0.7 * length, 12) for heard, length in zip(kept, whole, strict=True)]
        # This corpus's own room and noise are unknown, so only strong added echo or noise is labelled.
        if recording.corpus not in CLEAR:
            conditions = conditions._replace(
                clarity_db=conditions.clarity_db if conditions.clarity_db < 8 else np.nan,
                above_noise_db=conditions.above_noise_db if conditions.above_noise_db < 18 else np.nan,
            )
        return Example(
            samples,
            targets,
            conditions,
            form,
            [saying.phones[number] for number in numbers],
            [*is_reached, False].index(False),
            {number: recording.words[number].text for number in chosen},
            recording.corpus,
            recording.age,
            before,
        )

    def _recorded(self, saying: Saying, *, is_speech: bool) -> tuple[Floats, Floats, Conditions]:
        """Pads the saying and records it in a home. Some end early, as the sound so far does in live play."""
        rng, steps = self._rng, len(saying.targets)
        lead, tail = (
            int(rng.integers(rng.choice((3, usual, _LONGEST_ROOM_STEPS), p=(0.2, 0.5, 0.3))))
            for usual in (26, 36)
        )
        if not is_speech and rng.random() < 0.5:  # a noise that neither starts nor stops
            lead = tail = 0
        targets = np.vstack([np.tile(SILENT, (lead, 1)), saying.targets, np.tile(SILENT, (tail, 1))])
        padded = np.pad(saying.samples, (lead * HOP, tail * HOP))
        samples, conditions = self._homes.record(padded, steps * HOP, rng)
        first, end = 0, len(targets)
        if rng.random() < 0.11:
            end = lead + int(rng.integers(min(max(steps // 3, 10), steps - 1), steps))
        if steps > 90 and len(saying.phones) == 1 and rng.random() < 0.3:  # a window inside a long hold
            first = lead + int(rng.integers(20))
        if rng.random() < 0.08:  # a gate, or an editor, that leaves nearly nothing around the sound
            samples[: rng.integers(lead + 1) * HOP] *= 1e-3
            samples[len(samples) - rng.integers(tail + 1) * HOP :] *= 1e-3
        return samples[first * HOP : end * HOP], targets[first:end], conditions


def _sampling_weight(word: Word) -> float:
    seconds = word.phones[-1].end_s - word.phones[0].start_s
    return max(_WORD_WEIGHTS.get(symbol, 1) for symbol in word.symbols) * min(seconds / _WORD_S, 1) ** 2


def _steady_part(recording: Recording, phone: Phone) -> Phone | None:
    """The steady part of a phone, which can be drawn out; None if it has too little of one."""
    first, end = step_of(phone.start_s) + 1, step_of(phone.end_s) - 1
    if phone.end_s - phone.start_s < _SHORTEST_HOLDABLE_S or end * HOP > len(recording.samples):
        return None
    if phone.symbol in ("R", "ER"):
        f3_hz = recording.tracks_hz[first:end, 2]
        strong = first + np.flatnonzero(f3_hz < labels.SURELY_R * recording.neutral_f3_hz)
        if len(strong) < 5 or len(strong) < 0.8 * np.ptp(strong):
            return None
        first, end = strong[0], strong[-1] + 1
    elif phone.symbol in ("W", "L", "Y", *VOWELS):
        end = max(first + 5, end - (end - first) // 4)
    return Phone(phone.symbol, first * TRACK_STEP_S, end * TRACK_STEP_S)
