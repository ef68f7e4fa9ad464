"""Single words cut from the recordings, and what each can be scored as."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.lexicon import lookup
from roarbit_scoring.phonetics.sounds import Place, find_places
from training.corpus import Phone, Recording

_MARGIN_S = 0.03
_SHORTEST_S = 0.25  # a shorter word was swallowed in running speech, as no prompted word is
_WHOLE_FILE_CORPORA = ("eccc", "gcompris", "hillenbrand", "robotutor", "speech-commands")
_WEAK_WORDS = ("for", "or", "are", "were", "her", "your", "their", "there", "our", "from", "r")


@dataclass
class Token:
    """One word of a recording. `at` is its index among the recording's words."""

    recording: Recording
    at: int

    @property
    def text(self) -> str:
        return self.recording.words[self.at].text

    @property
    def phones(self) -> list[Phone]:
        return self.recording.words[self.at].phones

    @property
    def start_s(self) -> float:
        whole = self.recording.corpus in _WHOLE_FILE_CORPORA
        return 0 if whole else max(self.phones[0].start_s - _MARGIN_S, 0)

    @property
    def samples(self) -> Floats:
        if self.recording.corpus in _WHOLE_FILE_CORPORA:
            return self.recording.samples
        return cut(self.recording, self.start_s, self.phones[-1].end_s + _MARGIN_S)

    @cached_property
    def pronunciation(self) -> str:
        """The dictionary's variant that the speaker used, or else the usual one."""
        variants = lookup(self.text)
        said = " ".join(phone.symbol for phone in self.phones)
        return next((each for each in variants if re.sub(r"\d", "", each) == said), variants[0])

    def says(self, symbol: str) -> bool:
        return any(phone.symbol == symbol for phone in self.phones)

    def places(self, sound: str) -> tuple[Place, ...]:
        return find_places(self.pronunciation, sound)

    @property
    def only_r(self) -> Phone | None:
        rs = [phone for phone in self.phones if phone.symbol in ("R", "ER")]
        return rs[0] if len(rs) == len(re.findall(r"\bE?R", self.pronunciation)) == 1 else None

    @property
    def with_neighbours(self) -> set[str]:
        """The word's phones and the one on each side, of which the clip may hold a trace."""
        words, at = self.recording.words, self.at
        around = [phone for word in words[max(at - 1, 0) : at] for phone in word.phones[-1:]]
        around += [word.phones[0] for word in words[at + 1 : at + 2]]
        return {phone.symbol for phone in (*self.phones, *around)}

    def span_of(self, *symbols: str) -> tuple[float, float]:
        """The start and end in `samples`, in seconds, of the first such phone."""
        phone = next(phone for phone in self.phones if phone.symbol in symbols)
        return phone.start_s - self.start_s, phone.end_s - self.start_s

    def respelled(self, pattern: str, replacement: str) -> str | None:
        """The pronunciation of a twin: for "wing", W to R gives "ring"."""
        twin, count = re.subn(pattern, replacement, self.pronunciation, count=1)
        return twin if count else None


def cut(recording: Recording, start_s: float, end_s: float) -> Floats:
    samples = recording.samples[round(max(start_s, 0) * RATE_HZ) : round(end_s * RATE_HZ)]
    ramp = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1]) / 160
    return samples * np.minimum(ramp, 1, dtype=np.float32)


def differences(asked: str, said: str, sound: str) -> int:
    """Edit distance between two pronunciations, where the sound asked for matches anything or nothing."""
    wanted, heard = ([symbol.rstrip("012") for symbol in each.split()] for each in (asked, said))
    places = {place.index for place in find_places(asked, sound)}
    row = list(range(len(heard) + 1))
    for index, symbol in enumerate(wanted):
        price = index not in places
        previous, row = row, [row[0] + price]
        for at, other in enumerate(heard):
            row.append(min(previous[at] + (price and symbol != other), previous[at + 1] + price, row[at] + 1))
    return row[-1]


def tokens_of(recordings: Iterable[Recording]) -> Iterator[Token]:
    for recording in recordings:
        for at, word in enumerate(recording.words):
            carrier = recording.corpus == "mrt" and at + 1 < len(recording.words)
            long_enough = word.phones[-1].end_s - word.phones[0].start_s >= _SHORTEST_S
            if long_enough and not carrier and word.text not in _WEAK_WORDS and lookup(word.text):
                yield Token(recording, at)
