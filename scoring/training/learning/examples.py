"""Word-sized training examples: real speech, given errors, a child's voice and a room."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d, uniform_filter1d
from torch.utils.data import IterableDataset

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.acoustics.spectra import HOP, log_mel
from roarbit_scoring.phonetics.lexicon import VOWELS
from roarbit_scoring.phonetics.phones import LATERAL, SILENCE, classes_of
from training.altering import resynthesis, rooms
from training.altering.splicing import BLEND_STARTS, Splicer
from training.corpus import BRITISH, LEARNERS, RHOTIC_NATIVES, Phone, Recording, Role, step_of
from training.learning import labels

SHARES = {
    "librispeech": 0.34,
    "tsp": 0.11,
    "children": 0.15,
    LEARNERS: 0.04,
    BRITISH: 0.11,
    "speech-commands": 0.09,
    "wake-words": 0.025,
    "an4": 0.035,
    "hillenbrand": 0.05,
    "mrt": 0.02,
    "noise": 0.025,
}
_WORD_WEIGHTS = {"R": 4.5, "ER": 3, "EE": 4, "W": 4, "TH": 4, "CH": 3, "SH": 2.2, "G": 2.2, "L": 1.7}
_WORD_WEIGHTS |= dict.fromkeys(("K", "F", "Z", "S", "UH"), 1.5)
_SIBILANTS = ("S", "Z", "SH", "CH")
_HOLDABLE = (*VOWELS, "R", "W", "L", "Y", "M", "N", "EE", "S", "Z", "SH", "F", "TH")
# What is spliced in for a consonant, itself among them.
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
_CLEAR = (*RHOTIC_NATIVES, BRITISH)
_LONGEST_STEPS = 170
_STRONG = 0.77  # an r's F3, as a share of the speaker's vowel F3
BATCH = 16
_POOL = 8  # batches whose examples are sorted by length together
_IMAGINED_ROOMS = 2000

# Columns of an example's targets, one row a step.
FIRST, SECOND, WEIGHT, PITCH, F2, F3, NEUTRAL_F3, TRUST = range(8)
_SILENT = np.array([labels.SET_INDEX[SILENCE], 0, 1, *[np.nan] * 4, 0], np.float32)


@dataclass
class Example:
    samples: Floats
    targets: Floats


def _put(targets: Floats, steps: slice, label: labels.Label) -> None:
    targets[steps, :PITCH] = labels.SET_INDEX[label.first], labels.SET_INDEX[label.second], label.weight


def _choose_span(recording: Recording, at: int, rng: np.random.Generator) -> tuple[int, int, bool]:
    """First and last step of a crop around word `at`, and whether it is one sound to be held."""
    words = recording.words
    holdable = [p for p in words[at].phones if p.symbol in _HOLDABLE and p.end_s - p.start_s >= 0.07]
    if holdable and recording.corpus != LEARNERS and rng.random() < 0.07:
        phone = max(holdable, key=lambda p: rng.random() * _WORD_WEIGHTS.get(p.symbol, 1))
        return step_of(phone.start_s) + 1, step_of(phone.end_s) - 1, True
    first = max(at - (rng.random() < 0.2), 0)
    last = min(at + (rng.random() < 0.2), len(words) - 1)
    start_s, end_s = words[first].phones[0].start_s, words[last].phones[-1].end_s
    earliest = words[first - 1].phones[-1].end_s if first else 0
    latest = words[last + 1].phones[0].start_s if last + 1 < len(words) else np.inf
    if rng.random() < 0.25:  # in running speech
        earliest, latest = 0, np.inf
    start_s = max(start_s - rng.uniform(0.02, 0.2), earliest - rng.uniform(-0.005, 0.03), 0)
    end_s = min(end_s + rng.uniform(0.02, 0.2), latest + rng.uniform(-0.005, 0.03))
    start = step_of(start_s)
    return start, min(max(step_of(end_s), start + 6), start + 130, len(recording.samples) // HOP), False


def _filled_formants(targets: Floats) -> np.ndarray | None:
    tracked = np.flatnonzero(np.isfinite(targets[:, F3]))
    if len(tracked) < 4:
        return None
    steps = np.arange(len(targets))
    filled = np.column_stack([np.interp(steps, tracked, targets[tracked, column]) for column in (F2, F3)])
    return uniform_filter1d(filled, 3, axis=0)


def _move_formants(
    example: Example, recording: Recording, rs: list[tuple[Phone, str, slice]], rng: np.random.Generator
) -> None:
    """Weakens the r's by degrees, or nudges the formants harmlessly so that a nudge means nothing."""
    targets, neutral = example.targets, recording.neutral_f3_hz
    old = _filled_formants(targets)
    if old is None or np.isnan(neutral):
        return
    new = old.copy()
    shares = [labels.lowest_f3_hz(recording, phone) / neutral for phone, _, _ in rs]
    for at in np.flatnonzero(np.isnan(shares)):  # a voiceless r shows where the voice sets in
        shares[at] = old[rs[at][2].start : rs[at][2].stop + 2, 1].min() / neutral
    if any(share < labels.SURELY_NOT_R for share in shares) and rng.random() < 0.42:
        near = np.zeros(len(old))
        for _, _, steps in rs:
            near[steps] = 1
        shape = uniform_filter1d(maximum_filter1d(near, 21), 9)
        degree = rng.uniform(0.1 if np.nanmin(shares) < _STRONG else 0.55, 1.1)
        if rng.random() < 0.5:  # a shallower dip, or one that is cut off flat
            new[:, 1] += degree * shape * np.maximum(neutral - old[:, 1], 0)
        else:
            floor_hz = neutral * (min(shares) + degree * (1 - min(shares)))
            new[:, 1] += shape * np.maximum(floor_hz - old[:, 1], 0)
        rounded = degree > 0.6 and all(kind == "R" for _, kind, _ in rs) and rng.random() < 0.45
        f2_change = rng.uniform(-0.4, -0.25) if rounded else degree * rng.uniform(-0.25, 0.12)
        new[:, 0] *= 1 + f2_change * uniform_filter1d(maximum_filter1d(near, 5), 7)
        for (_, kind, steps), share in zip(rs, shares, strict=True):
            moved = share + (new[steps, 1].min() - old[steps, 1].min()) / neutral
            label = labels.resynthesised_label(
                kind, was=share, f3_share=moved, f2_share=new[steps, 0].min() / neutral
            )
            _put(targets, steps, label if share < labels.SURELY_NOT_R else labels.Label("unknown"))
    elif rng.random() < (0.55 if rs else 0.3):
        wave = np.sin(np.arange(len(old)) / rng.uniform(5, 15) + rng.uniform(0, 7))
        new[:, 1] *= 1 + (rng.uniform(-0.07, 0.02) if rs else 0.03 + 0.1 * wave)
        new[:, 0] *= 1 + rng.uniform(-0.1, 0.08) * np.abs(wave)
    else:
        return
    new[:, 0] = np.minimum(new[:, 0], new[:, 1] - 60)
    example.samples = resynthesis.move_formants(
        example.samples, old, new, by_poles=rng.random() < 0.5, top_hz=neutral * rng.uniform(1.45, 1.8)
    )
    targets[:, F2 : F3 + 1] += new - old


def _remake_sibilants(
    example: Example, recording: Recording, sibilants: list[slice], rng: np.random.Generator
) -> None:
    """Makes them lateral, or remakes them as they were so that remaking means nothing."""
    lateral = rng.uniform(0.7, 1) if rng.random() < 0.55 else 0
    vowel_f3_hz = np.nan_to_num(recording.neutral_f3_hz, nan=2700)
    for steps in sibilants:
        example.samples = resynthesis.remake_hiss(
            example.samples, steps, lateral=lateral, vowel_f3_hz=vowel_f3_hz, rng=rng
        )
        if lateral:
            _put(example.targets, steps, labels.Label(LATERAL))


def _change_voice(
    example: Example, recording: Recording, pulses: Floats, stretch: np.ndarray, rng: np.random.Generator
) -> None:
    """Often a child's pitch and vocal tract. `stretch` is how much longer each step becomes."""
    targets = example.targets
    voiced = targets[np.isfinite(targets[:, PITCH]), PITCH]
    pitch_hz = float(np.median(voiced)) if len(voiced) else 200.0
    tract, pitch = rng.uniform(0.92, 1.12), np.exp(rng.normal(0.03, 0.12))
    if not recording.is_child and rng.random() < 0.55:
        neutral = np.nan_to_num(recording.neutral_f3_hz, nan=2500 if pitch_hz < 160 else 2850)
        tract = float(np.clip(rng.uniform(2950, 3950) / neutral, 1, 1.55))
        pitch = min(rng.uniform(200, 330 if rng.random() < 0.75 else 450) / pitch_hz, 3.2)
    if rng.random() < 0.12:  # pitch must not be the only sign of how large the speaker is
        pitch = float(np.clip(rng.uniform(110, 430) / pitch_hz, 0.6, 3.2))
    tract = round(RATE_HZ * tract, -2) / RATE_HZ
    if stretch.max() < 2 and tract < 1.25 and 0.85 < pitch < 1.5 and rng.random() < 0.6:
        pitch, stretch = tract, np.full(len(targets), 1 / tract)
        example.samples = resynthesis.shorten_tract(example.samples, tract)
        pulses = pulses[:0]
    ends = np.concatenate([[0], np.cumsum(stretch)])
    source = np.interp(np.arange(int(ends[-1]))[:_LONGEST_STEPS] + 0.5, ends, np.arange(len(ends)))
    if pitch != tract:
        example.samples = resynthesis.change_voice(
            example.samples, pulses, source, tract=tract, pitch=pitch, seed=int(rng.integers(2**31))
        )
    example.targets = targets[source.astype(int)]
    example.targets[:, PITCH:TRUST] *= [pitch, tract, tract, tract]
    example.samples = np.pad(example.samples, (0, HOP))[: len(source) * HOP]


def speech_example(recording: Recording, at: int, rng: np.random.Generator) -> Example:
    start, end, held = _choose_span(recording, at, rng)
    targets = np.tile(_SILENT, (end - start, 1))
    targets[:, PITCH:NEUTRAL_F3] = recording.tracks_hz[start:end]
    targets[:, NEUTRAL_F3] = recording.neutral_f3_hz
    clear = recording.corpus in _CLEAR
    targets[:, TRUST] = 1 if clear else 0.15 if recording.is_child else 0.4
    slowest = 1.8 if recording.corpus in ("librispeech", "tsp") else 1.3
    stretch = np.full(
        end - start, rng.uniform(25, 110) / (end - start) if held else rng.uniform(0.85, slowest)
    )
    rs, sibilants = [], []
    for word in recording.words:
        if step_of(word.phones[-1].end_s) <= start or step_of(word.phones[0].start_s) >= end:
            continue
        for phone, kind in zip(word.phones, classes_of(word.symbols), strict=True):
            steps = slice(max(step_of(phone.start_s) - start, 0), min(step_of(phone.end_s), end) - start)
            if steps.stop <= steps.start:
                continue
            _put(targets, steps, labels.natural_label(recording, word, phone, kind))
            if kind in labels.RHOTICS:
                rs.append((phone, kind, steps))
            if kind in _SIBILANTS and steps.stop - steps.start >= 4:
                sibilants.append(steps)
            if (
                kind in labels.RHOTICS
                and labels.lowest_f3_hz(recording, phone) > 0.8 * recording.neutral_f3_hz
            ):
                if held:
                    _put(targets, steps, labels.Label("unknown"))
                stretch[steps] = np.minimum(stretch[steps], 1.1)  # right in passing, but weak if dwelt on
            elif kind in (*labels.RHOTICS, "W", "L", "EE", *_SIBILANTS) and not held and rng.random() < 0.08:
                stretch[steps] *= rng.uniform(1.5, 4)
    example = Example(recording.samples[start * HOP : end * HOP].copy(), targets)
    if clear:
        for _, _, steps in rs:  # F2 and F3 merged, and Praat took F4
            targets[steps][targets[steps, F3] > recording.neutral_f3_hz, F2 : F3 + 1] = np.nan
        _move_formants(example, recording, rs, rng)
    if sibilants and rng.random() < 0.3:
        _remake_sibilants(example, recording, sibilants, rng)
    _change_voice(example, recording, recording.pulses_s * RATE_HZ - start * HOP, stretch, rng)
    fade = np.linspace(0, 1, min(int(rng.integers(16, 320)), len(example.samples) // 4), dtype=np.float32)
    example.samples[: len(fade)] *= fade
    example.samples[len(example.samples) - len(fade) :] *= fade[::-1]
    return example


class Examples(IterableDataset):
    """An endless, seeded stream of batches from the speakers of one role."""

    def __init__(
        self, recordings: list[Recording], role: Role, responses: list[Floats], filters: Floats, seed: int
    ) -> None:
        self._rng = np.random.default_rng(seed)
        self._responses, self._filters = responses, filters
        self._imagined = [rooms.imagined_room(self._rng) for _ in range(_IMAGINED_ROOMS)]
        mine = [recording for recording in recordings if recording.role == role]
        self._noises = [
            each.samples for each in recordings if each.corpus == "noise" and each.role == "network"
        ]
        self._talk = [recording.samples for recording in mine if recording.corpus == "librispeech"]
        self._splicer = Splicer([each for each in mine if each.corpus in _CLEAR], self._rng)
        groups: dict[str, list[tuple[Recording, int]]] = defaultdict(list)
        for recording in mine:
            young = recording.corpus == LEARNERS and recording.is_child
            groups["children" if young else recording.corpus] += [
                (recording, at) for at in range(len(recording.words))
            ]
        self._words, weights = [], []
        for name, words in groups.items():
            counts = Counter(recording.words[at].text for recording, at in words)
            group = np.array(
                [
                    max(_WORD_WEIGHTS.get(symbol, 1) for symbol in recording.words[at].symbols)
                    * counts[recording.words[at].text] ** -0.25
                    for recording, at in words
                ]
            )
            self._words += words
            weights += list(SHARES.get(name, 0.05) * group / group.sum())
        self._chances = np.cumsum(weights) / np.sum(weights)

    def _noise(self, count: int) -> Floats:
        rng = self._rng
        if rng.random() < 0.2:
            talkers = rng.integers(len(self._talk), size=7)
            return np.sum([rooms.excerpt(self._talk[each], count, rng) for each in talkers], axis=0)
        if rng.random() < 0.45:
            return rooms.excerpt(self._noises[rng.integers(len(self._noises))], count, rng)
        return rooms.hiss(count, rng)

    def _dry(self) -> Example:
        rng = self._rng
        if rng.random() < SHARES["noise"]:
            noise = resynthesis.shorten_tract(
                self._noise(int(rng.integers(50, 110)) * HOP), rng.uniform(0.8, 1.25)
            )
            steps = len(noise) // HOP
            return Example(noise[: steps * HOP], np.tile(_SILENT, (steps, 1)))
        recording, at = self._words[np.searchsorted(self._chances, rng.random())]
        spliced = self._spliced(recording, at) if recording.corpus in _CLEAR else None
        return speech_example(spliced, 0, rng) if spliced else speech_example(recording, at, rng)

    def _spliced(self, recording: Recording, at: int) -> Recording | None:
        rng, word = self._rng, recording.words[at]
        if word.phones[-1].end_s - word.phones[0].start_s < 0.2:
            return None
        if word.symbols[0] in ("R", "W", "L") and rng.random() < (0.45 if word.symbols[0] == "W" else 0.25):
            return self._splicer.blend(recording, word, rng.choice(BLEND_STARTS))
        swappable = [index for index, symbol in enumerate(word.symbols) if symbol in _SWAPS]
        if swappable and rng.random() < 0.15:
            index = rng.choice(swappable)
            return self._splicer.substitute(
                recording, word, index, rng.choice(_SWAPS[word.symbols[index]].split())
            )
        return None

    def _recorded(self, example: Example, steps: int) -> tuple[Floats, Floats]:
        rng = self._rng
        lead = rng.integers(steps - len(example.targets) + 1)
        targets = np.tile(_SILENT, (steps, 1))
        targets[lead : lead + len(example.targets)] = example.targets
        samples = np.pad(example.samples, (lead * HOP, (steps - lead) * HOP - len(example.samples)))
        if rng.random() < 0.08:
            response = self._responses[rng.integers(len(self._responses))].copy()
            response[0] += np.sign(response[0]) * rng.uniform(0, 1.5)  # nearer to the microphone
            samples = rooms.in_room(samples, resynthesis.shorten_tract(response, rng.uniform(0.8, 1.3)))
        elif rng.random() < 0.5:
            samples = rooms.in_room(samples, self._imagined[rng.integers(len(self._imagined))])
        level = float(np.linalg.norm(samples)) / np.sqrt(len(example.samples))
        if rng.random() < 0.85:
            down_db = rng.uniform(9, 26) if rng.random() < 0.52 else rng.uniform(28, 60)
            samples = rooms.add_noise(samples, self._noise(len(samples)), level=level, down_db=down_db)
        if rng.random() < 0.8:
            samples = rooms.microphone(samples, rng)
        return log_mel(samples, self._filters), targets[rng.integers(2) :: 2]

    def __iter__(self) -> Iterator[tuple[Floats, Floats]]:
        """Log-mel (batch, 10 ms frames, 80) and targets (batch, 20 ms frames, 8)."""
        while True:
            pool = sorted((self._dry() for _ in range(_POOL * BATCH)), key=lambda e: len(e.targets))
            for at in self._rng.permutation(_POOL):
                batch = pool[at * BATCH : (at + 1) * BATCH]
                spare = int(self._rng.integers(14 if self._rng.random() < 0.75 else 60))
                steps = (len(batch[-1].targets) + spare + 1) // 2 * 2
                mels, targets = zip(*(self._recorded(example, steps) for example in batch), strict=True)
                yield np.stack(mels), np.stack(targets)
