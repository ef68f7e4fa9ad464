"""Evaluation sets, cut from speakers that the network never heard. docs/accuracy.md describes each."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import parselmouth
import soundfile
import soxr

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.lexicon import lookup
from roarbit_scoring.phonetics.phones import classes_of
from roarbit_scoring.phonetics.sounds import find_places, sound_named, sound_names, teaching_of
from training import corpus, labels, praat, rooms
from training.corpus import LEARNERS, RHOTIC_NATIVES, Recording, Role
from training.identity import differences
from training.tokens import Token, cut, tokens_of

_ADULT_F3_NORM_HZ = {"m": 1612, "f": 1884}
_CLEAR_R_S = 0.08  # in running speech a shorter r is often swallowed, as no prompted r is
_ASKED = ("ring", "red", "chair", "star", "green", "truck", "tiger", "door", "rake", "run", "frog", "bird")
_NO_R_TWINS = (
    (r"(AA|AO)1(?= [^AEIOU]|$)(?! [^AEIOU]\w? [AEIOU])", r"\g<1>1 R"),
    (r"(AH|UH)1", "ER1"),
    (r"AH0$", "ER0"),
    (r"OW1$", "AO1 R"),
)
_CHILD_ERRORS = ((r"\bTH\b", "S"), (r"\bT\b", "K"), (r"\bD\b", "G"), (r"\bF\b", "TH"), (r"\bS\b", "SH"))


@dataclass
class Clip:
    samples: Floats
    word: str
    expect: str
    speaker: str
    age: int | None = None
    pronunciation: str = ""
    rating: float | None = None
    sound: str = "r"
    note: str = ""
    """What the clip was made from."""


def _clip(token: Token, expect: str, pronunciation: str = "", **changes: object) -> Clip:
    recording = token.recording
    clip = Clip(token.samples, token.text, expect, recording.speaker, recording.age or 30, pronunciation)
    return replace(clip, note=token.text, **changes)


def _is_clear(token: Token) -> bool:
    rs = [phone for phone in token.phones if phone.symbol in ("R", "ER")]
    return all(round(phone.end_s - phone.start_s, 2) >= _CLEAR_R_S for phone in rs)


def _silence(seconds: float) -> Floats:
    return np.zeros(round(seconds * RATE_HZ), np.float32)


class Sets:
    def __init__(self, recordings: list[Recording], role: Role) -> None:
        self.rng = np.random.default_rng(1)
        self.recordings = [recording for recording in recordings if recording.role == role]
        noise_role = role if role == "report" else "network"
        self.noises = [each for each in recordings if each.corpus == "noise" and each.role == noise_role]
        self.tokens = list(tokens_of(self.recordings))
        self.natives = [
            t for t in self.tokens if t.recording.corpus in RHOTIC_NATIVES and not t.recording.is_child
        ]
        self.native_rs = [token for token in self.natives if token.places() and _is_clear(token)]
        self.plain = [token for token in self.natives if not token.places()]
        self.learners = [token for token in self.tokens if token.recording.corpus == LEARNERS]

    def some(self, items: Sequence, count: int) -> list:
        return [items[at] for at in sorted(self.rng.permutation(len(items))[:count])]

    def twins(self, tokens: Sequence[Token], pattern: str, replacement: str, count: int) -> list[Clip]:
        """Words with no r, scored as the word that has an r in place of `pattern`."""
        pairs = [(token, token.respelled(pattern, replacement)) for token in tokens if not token.places()]
        return [_clip(token, "error", twin) for token, twin in self.some([p for p in pairs if p[1]], count)]

    def w_for_r(self, tokens: Sequence[Token], count: int) -> list[Clip]:
        return self.twins(tokens, r"(^|(?<=^[KTDG] ))W\b", "R", count)

    def as_child(self, token: Token, clip: Clip, pitch_hz: float | None = None) -> Clip:
        age = int(self.rng.integers(5, 8))
        tract = (3750 - 100 * (age - 4)) / np.nan_to_num(token.recording.neutral_f3_hz, nan=2700)
        pitch_hz = pitch_hz or self.rng.uniform(240, 300)
        samples = praat.as_child(clip.samples, tract=min(tract, 1.45), pitch_hz=pitch_hz, slower=1.2)
        return replace(clip, samples=samples, age=age)

    def good_and_bad(self, count: int) -> list[tuple[Token, Clip]]:
        good = [(token, _clip(token, "good")) for token in self.some(self.native_rs, count)]
        ws = self.some([token for token in self.plain if token.pronunciation.startswith("W ")], count // 2)
        return good + [(token, _clip(token, "error", "R" + token.pronunciation[1:])) for token in ws]

    @cached_property
    def _each_context(self) -> list[Token]:
        by_context = defaultdict(list)
        for token in self.natives:
            if places := token.places():
                by_context[places[0].context if len(places) == 1 else ""].append(token)
        return [token for tokens in by_context.values() for token in self.some(tokens, 250)]

    def native(self) -> Iterator[Clip]:
        return (_clip(token, "good") for token in self._each_context if _is_clear(token))

    def native_brief(self) -> Iterator[Clip]:
        return (_clip(token, "good") for token in self._each_context if not _is_clear(token))

    def native_children(self) -> Iterator[Clip]:
        for token in self.tokens:
            if token.recording.corpus == "hillenbrand" and token.recording.is_child and token.text == "heard":
                yield _clip(token, "good")

    def shifted_to_child(self) -> Iterator[Clip]:
        return (self.as_child(*pair) for pair in self.good_and_bad(300))

    def pitch_400(self) -> Iterator[Clip]:
        return (self.as_child(*pair, 400) for pair in self.good_and_bad(100))

    def _rated(self) -> Iterator[tuple[Token, float]]:
        for token in self.learners:
            word = token.recording.words[token.at]
            rating = labels.expert_rating(word)
            if token.only_r and rating is not None:
                phone_class = classes_of(word.symbols)[word.phones.index(token.only_r)]
                if labels.is_rated_context(word, phone_class):
                    yield token, rating

    def learners_normal_f3(self) -> Iterator[Clip]:
        for token, rating in self._rated():
            young = 6 <= token.recording.age <= 9
            if young and rating >= 1.8 and labels.has_normal_f3(token.recording, token.only_r):
                yield _clip(token, "good")

    def children_r_w(self) -> Iterator[Clip]:
        for token, rating in self._rated():
            if token.recording.is_child and rating >= 1.8 and token.only_r.symbol == "R":
                yield _clip(token, "good")
        yield from self.w_for_r([token for token in self.learners if token.recording.is_child], 400)

    def expert_ratings(self) -> Iterator[Clip]:
        low, high = ([pair for pair in self._rated() if (pair[1] < 1.8) == weak] for weak in (True, False))
        return (_clip(token, "", rating=rating) for token, rating in low + self.some(high, 2 * len(low)))

    def learners_words(self) -> Iterator[Clip]:
        """The word that was asked, however well its r or k was said."""
        for token in self.learners:
            if token.places():
                yield _clip(token, "")
            elif token.places("k"):
                yield _clip(token, "", sound="k")
            elif twin := token.respelled(r"\b[WL]\b", "R"):
                yield _clip(token, "", twin)

    def learners_sentences(self) -> Iterator[Clip]:
        sentences = [
            recording
            for recording in self.recordings
            if recording.corpus == LEARNERS
            and all(lookup(word.text) for word in recording.words)
            and any(find_places(lookup(word.text)[0], "r") for word in recording.words)
        ]
        for each in self.some(sentences, 200):
            yield Clip(each.samples, " ".join(word.text for word in each.words), "", each.speaker, each.age)

    def w_and_l(self) -> Iterator[Clip]:
        british = [token for token in self.tokens if token.recording.corpus == "eccc"]
        yield from self.w_for_r(self.natives + british, 300)
        yield from self.twins(self.natives + british, r"(^|(?<=^[PBFKG] ))L\b", "R", 150)

    def no_r_colour(self) -> Iterator[Clip]:
        for token in self.tokens:
            if token.recording.corpus == "hillenbrand" and token.text in ("hud", "hood"):
                yield _clip(token, "error", word="heard")
            elif token.recording.corpus == "eccc" and token.places() and not token.says("R"):
                yield _clip(token, "error")
        for pattern, replacement in _NO_R_TWINS:
            yield from self.twins(self.plain, pattern, replacement, 60)

    def r_left_out(self) -> Iterator[Clip]:
        yield from self.twins(self.plain, r"^([PBFKGTD]) (?=[AEIOU])", r"\1 R ", 120)
        yield from self.twins(self.plain, r"^(?=[AEIO]\w1)", "R ", 50)

    def raised_f3(self, words: int = 170) -> Iterator[Clip]:
        """Each word at four degrees. `rating` is Praat's F3 over the norm, taken from 2."""
        usable = [token for token in self.native_rs if token.only_r and token.recording.sex]
        for token in self.some(usable, words):
            recording, r = token.recording, token.only_r
            norm_hz = _ADULT_F3_NORM_HZ[recording.sex]
            if not labels.lowest_f3_hz(recording, r) < 1.1 * norm_hz:
                continue
            start_s, end_s = r.start_s - token.start_s, r.end_s - token.start_s
            ceiling_hz = praat.formant_ceiling_hz(0, None, recording.sex)
            for degree in (0, 1.15, 1.3, 1.45):
                floor_hz = degree * norm_hz
                samples = praat.raise_f3(
                    token.samples, start_s, end_s, floor_hz=floor_hz, ceiling_hz=ceiling_hz
                )
                f3 = praat.measure(samples, age=None, sex=recording.sex)[0][
                    round(start_s * 100) : round(end_s * 100), 2
                ]
                if np.isfinite(f3).sum() >= 3:
                    ratio = float(np.nanpercentile(f3, 20)) / norm_hz
                    if degree == 0 or abs(ratio - degree) < 0.1:
                        expect = "error" if degree and ratio >= 1.25 else "" if degree else "good"
                        yield _clip(token, expect, samples=samples, rating=round(2 - ratio, 3))

    def raised_f3_child(self) -> Iterator[Clip]:
        speakers = {token.recording.speaker: token for token in self.native_rs}
        clips = [clip for clip in self.raised_f3() if clip.expect == "error"]
        return (
            replace(self.as_child(speakers[clip.speaker], clip), rating=None)
            for clip in self.some(clips, 150)
        )

    def home_microphones(self) -> Iterator[Clip]:
        for token in self.tokens:
            if token.recording.corpus == "speech-commands" and token.text == "right":
                yield _clip(token, "good")

    def other_word(self) -> Iterator[Clip]:
        """Words that differ from the one asked in more than one sound besides the r."""
        with_r = [token for token in self.tokens if token.places()]
        for token in self.some(with_r, 600) + self.some(self.tokens, 300):
            asked = _ASKED[self.rng.integers(len(_ASKED))]
            if differences(lookup(asked)[0], token.pronunciation) >= 2:
                yield _clip(token, "other", word=asked)

    def chatter(self) -> Iterator[Clip]:
        sentences = [each for each in self.recordings if len(each.words) >= 4]
        for recording in self.some(sentences, 120):
            start_s = recording.words[0].phones[0].start_s
            asked = _ASKED[self.rng.integers(len(_ASKED))]
            yield Clip(cut(recording, start_s - 0.1, start_s + 2.5), asked, "other", recording.speaker, 7)

    def not_speech(self) -> Iterator[Clip]:
        for recording in self.some(self.noises, 20):
            for asked in ("ring", "rrr", "car", "rough", "roar"):
                samples = rooms.excerpt(
                    recording.samples, round(self.rng.uniform(0.6, 2) * RATE_HZ), self.rng
                )
                yield Clip(samples, asked, "noise", recording.file, 7)

    def noisy_room(self) -> Iterator[Clip]:
        return self._in_a_room(clip for _, clip in self.good_and_bad(250))

    def noisy_raised_f3(self) -> Iterator[Clip]:
        return self._in_a_room(
            replace(clip, rating=None) for clip in self.raised_f3(120) if clip.expect == "error"
        )

    def _in_a_room(self, clips: Iterable[Clip]) -> Iterator[Clip]:
        for clip in clips:
            dry = np.pad(clip.samples, RATE_HZ // 4)
            wet = rooms.reverberate(dry, self.rng, decay_s=0.4, direct_db=3)
            steady = self.rng.random() < 0.5
            source = self.noises[self.rng.integers(len(self.noises))].samples
            noise = rooms.hiss(len(wet), self.rng) if steady else rooms.excerpt(source, len(wet), self.rng)
            level = float(np.linalg.norm(wet)) / np.sqrt(len(clip.samples))
            yield replace(clip, samples=rooms.add_noise(wet, noise, level=level, down_db=15))

    def at_8_khz(self) -> Iterator[Clip]:
        for _, clip in self.good_and_bad(150):
            yield replace(
                clip, samples=soxr.resample(soxr.resample(clip.samples, RATE_HZ, 8000), 8000, RATE_HZ)
            )

    def quiet(self) -> Iterator[Clip]:
        return (replace(clip, samples=clip.samples * 10 ** (-30 / 20)) for _, clip in self.good_and_bad(150))

    def _by_same_speaker(self, token: Token, symbols: Sequence[str]) -> Floats | None:
        """The longest saying of these phones in a row."""
        found = [
            (other.phones[at + len(symbols) - 1].end_s - phone.start_s, phone.start_s, other.recording)
            for other in self.natives
            if other.recording.speaker == token.recording.speaker
            for at, phone in enumerate(other.phones)
            if [each.symbol for each in other.phones[at : at + len(symbols)]] == list(symbols)
        ]
        if not found:
            return None
        seconds, start_s, recording = max(found, key=lambda each: each[0] * self.rng.uniform(0.6, 1))
        return cut(recording, start_s, start_s + seconds)

    def _after(self, token: Token, symbols: Sequence[str], clip: Clip, pause_s: float) -> Iterator[Clip]:
        first = self._by_same_speaker(token, symbols)
        if first is not None:
            joined = np.concatenate([first, _silence(self.rng.uniform(0, pause_s)), clip.samples])
            yield replace(clip, samples=joined, note=f"{' '.join(symbols)} + {clip.note}")

    def habits(self) -> Iterator[Clip]:
        """A good r after "a" or "um", drawn out, said twice, or beside another error."""
        for token in self.some([token for token in self.native_rs if token.only_r], 60):
            clip, r = _clip(token, "good"), token.only_r
            yield from self._after(token, ["AH"], clip, 0.05)
            yield from self._after(token, ["AH", "M"], clip, 0.4)
            twice = np.concatenate([clip.samples, _silence(self.rng.uniform(0.1, 0.5)), clip.samples])
            yield replace(clip, samples=twice, note="twice")
            held = praat.draw_out(clip.samples, r.start_s - token.start_s, r.end_s - token.start_s, 3)
            yield replace(clip, samples=held, note="drawn out")
        for said, asked in _CHILD_ERRORS:
            pairs = [(token, token.respelled(said, asked)) for token in self.native_rs]
            for token, pronunciation in self.some([pair for pair in pairs if pair[1]], 16):
                yield _clip(token, "good", pronunciation)

    def spoiled(self) -> Iterator[Clip]:
        """ "Wuh-ring" and "er-wing"."""
        for token in self.some([t for t in self.native_rs if t.pronunciation.startswith("R ")], 60):
            yield from self._after(token, ["W", "AH"], _clip(token, "error"), 0.1)
        for token in self.some([t for t in self.plain if t.pronunciation.startswith("W ")], 60):
            yield from self._after(token, ["ER"], _clip(token, "error", "R" + token.pronunciation[1:]), 0.1)

    def sound_alone(self) -> Iterator[Clip]:
        """The vowels of "heard", "hud", "hood", "who'd" and "hoed", drawn out."""
        for token in self.tokens:
            if token.recording.corpus == "hillenbrand" and token.text in (
                "heard",
                "hud",
                "hood",
                "who'd",
                "hoed",
            ):
                vowel = token.phones[1]
                samples = cut(token.recording, vowel.start_s, vowel.end_s - 0.04)
                samples = praat.draw_out(samples, 0.02, len(samples) / RATE_HZ - 0.02, 3)
                yield _clip(token, "good" if token.text == "heard" else "error", samples=samples, word="rrr")

    def phrases(self) -> Iterator[Clip]:
        """Three to seven words around a clear r, and other phrases said in their place."""
        clips = []
        for token in self.some([t for t in self.native_rs if t.recording.corpus == "librispeech"], 220):
            first = max(token.at - self.rng.integers(1, 4), 0)
            words = token.recording.words[first : token.at + self.rng.integers(2, 5)]
            if sum(symbol in ("R", "ER") for word in words for symbol in word.symbols) == 1 and all(
                lookup(word.text) for word in words
            ):
                samples = cut(
                    token.recording, words[0].phones[0].start_s - 0.03, words[-1].phones[-1].end_s + 0.03
                )
                clips.append(
                    _clip(token, "good", samples=samples, word=" ".join(word.text for word in words))
                )
        yield from clips
        for clip, other in zip(clips[::2], clips[::-2], strict=False):
            if clip is not other:
                yield replace(clip, word=other.word, expect="other")

    def _contrasts(self, tokens: Sequence[Token], count: int) -> Iterator[Clip]:
        """For each sound but r, words that have it and words that have its usual error: k, and t."""
        for sound in (each for each in sound_names() if each != "r"):
            said = [token for token in tokens if len(token.places(sound)) == 1]
            yield from (_clip(token, "good", sound=sound) for token in self.some(said, count))
            error, target = rf"\b{teaching_of(sound).competing[0]}\b(?! R)", sound_named(sound).target
            pairs = [(token, token.respelled(error, target)) for token in tokens if not token.places(sound)]
            for token, twin in self.some([pair for pair in pairs if pair[1]], count):
                yield _clip(token, "error", twin, sound=sound)

    def contrast_adults(self) -> Iterator[Clip]:
        return self._contrasts(self.natives, 250)

    def contrast_children(self) -> Iterator[Clip]:
        return self._contrasts([token for token in self.learners if token.recording.is_child], 300)


NAMES = (
    *("native", "native_children", "shifted_to_child", "pitch_400", "learners_normal_f3", "children_r_w"),
    *("expert_ratings", "w_and_l", "no_r_colour", "r_left_out", "raised_f3", "raised_f3_child"),
    *("home_microphones", "other_word", "chatter", "not_speech", "noisy_room", "at_8_khz", "quiet"),
    *("habits", "spoiled", "sound_alone", "phrases", "contrast_adults", "contrast_children"),
    *("learners_words", "learners_sentences", "native_brief", "noisy_raised_f3"),
)


def write_sets(work: Path, role: Role, names: Sequence[str] = NAMES) -> None:
    """Writes `ROLE/cases.csv`, which `roarbit evaluate` reads, and its clips."""
    sets = Sets(corpus.load(work), role)
    parselmouth.praat.run("random_initializeWithSeedUnsafelyButPredictably(1)")
    (work / role).mkdir(exist_ok=True)
    columns = ("word", "pronunciation", "sound", "age", "expect", "rating", "speaker", "note")
    with (work / role / "cases.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["file", "set", *columns])
        for name in names:
            for number, clip in enumerate(getattr(sets, name)()):
                padded = np.pad(clip.samples / max(np.abs(clip.samples).max(), 1), RATE_HZ // 4)
                padded += sets.rng.normal(0, 2e-5 + 1e-3 * clip.samples.std(), len(padded))
                soundfile.write(work / role / f"{name}-{number}.flac", padded.clip(-1, 1), RATE_HZ)
                row = [getattr(clip, column) for column in columns]
                table.writerow([f"{name}-{number}.flac", name.replace("_", "-"), *row])
