"""Word-sized training examples: real speech, given errors, a child's voice and a room."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d, uniform_filter1d

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.acoustics.spectra import HOP, log_mel
from roarbit_scoring.phonetics.lexicon import VOWELS
from roarbit_scoring.phonetics.phones import SILENCE, classes_of
from training import labels, resynthesis, rooms
from training.corpus import LEARNERS, RHOTIC_NATIVES, TRACK_STEP_S, Phone, Recording

SHARES = {
    "librispeech": 0.39,
    "children": 0.18,
    LEARNERS: 0.05,
    "eccc": 0.11,
    "speech-commands": 0.08,
    "an4": 0.06,
    "hillenbrand": 0.08,
    "mrt": 0.015,
    "noise": 0.035,
}
_WORD_WEIGHTS = {"R": 4, "ER": 4, "EE": 5, "W": 4, "L": 1.7, "K": 1.7, "UH": 1.5}
_HOLDABLE = (*VOWELS, "R", "W", "L", "Y", "M", "N", "EE")
_LONGEST_STEPS = 170
_WELL_TRACKED = 0.77
BATCH = 16

# Columns of an example's targets, one row a step.
FIRST, SECOND, WEIGHT, PITCH, F2, F3, NEUTRAL_F3, TRUST = range(8)
_SILENT = np.array([labels.SET_INDEX[SILENCE], 0, 1, *[np.nan] * 4, 0], np.float32)


@dataclass
class Example:
    samples: Floats
    targets: Floats


def _step(seconds: float) -> int:
    return round(seconds / TRACK_STEP_S)


def _put(targets: Floats, steps: slice, label: labels.Label) -> None:
    targets[steps, :PITCH] = labels.SET_INDEX[label.first], labels.SET_INDEX[label.second], label.weight


def _choose_span(recording: Recording, at: int, rng: np.random.Generator) -> tuple[int, int, bool]:
    """First and last step of a crop around word `at`, and whether it is one sound to be held."""
    words = recording.words
    holdable = [p for p in words[at].phones if p.symbol in _HOLDABLE and p.end_s - p.start_s >= 0.07]
    if holdable and recording.corpus != LEARNERS and rng.random() < 0.05:
        phone = max(holdable, key=lambda p: rng.random() * _WORD_WEIGHTS.get(p.symbol, 1))
        return _step(phone.start_s) + 1, _step(phone.end_s) - 1, True
    first = max(at - (rng.random() < 0.2), 0)
    last = min(at + (rng.random() < 0.2), len(words) - 1)
    start_s, end_s = words[first].phones[0].start_s, words[last].phones[-1].end_s
    earliest = words[first - 1].phones[-1].end_s if first else 0
    latest = words[last + 1].phones[0].start_s if last + 1 < len(words) else np.inf
    if rng.random() < 0.25:  # in running speech
        earliest, latest = 0, np.inf
    start_s = max(start_s - rng.uniform(0.02, 0.2), earliest - rng.uniform(-0.005, 0.03), 0)
    end_s = min(end_s + rng.uniform(0.02, 0.2), latest + rng.uniform(-0.005, 0.03))
    start = _step(start_s)
    return start, min(max(_step(end_s), start + 6), start + 130, len(recording.samples) // HOP), False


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
    if any(share < _WELL_TRACKED for share in shares) and rng.random() < 0.45:
        near = np.zeros(len(old))
        for _, _, steps in rs:
            near[steps] = 1
        shape = uniform_filter1d(maximum_filter1d(near, 21), 9)
        degree = rng.uniform(0.1, 1.1)
        new[:, 1] += degree * shape * np.maximum(neutral - old[:, 1], 0)
        rounded = degree > 0.6 and all(kind == "R" for _, kind, _ in rs) and rng.random() < 0.45
        f2_change = rng.uniform(-0.4, -0.25) if rounded else degree * rng.uniform(-0.25, 0.12)
        new[:, 0] *= 1 + f2_change * uniform_filter1d(maximum_filter1d(near, 5), 7)
        for (_, kind, steps), share in zip(rs, shares, strict=True):
            moved = share + degree * (1 - share)
            label = labels.resynthesised_label(kind, f3_share=moved, f2_share=new[steps, 0].min() / neutral)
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
    tract = round(RATE_HZ * tract, -2) / RATE_HZ
    if stretch.max() < 2 and tract < 1.25 and pitch < 1.5 and rng.random() < 0.6:
        pitch, stretch = tract, np.full(len(targets), 1 / tract)
        example.samples = resynthesis.shorten_tract(example.samples, tract)
        pulses = pulses[:0]
    ends = np.concatenate([[0], np.cumsum(stretch)])
    source = np.interp(np.arange(int(ends[-1]))[:_LONGEST_STEPS] + 0.5, ends, np.arange(len(ends)))
    if pitch != tract:
        example.samples = resynthesis.change_voice(
            example.samples, pulses, source, tract=tract, pitch=pitch, seed=rng.integers(2**31)
        )
    example.targets = targets[source.astype(int)]
    example.targets[:, PITCH:TRUST] *= [pitch, tract, tract, tract]
    example.samples = np.pad(example.samples, (0, HOP))[: len(source) * HOP]


def speech_example(recording: Recording, at: int, rng: np.random.Generator) -> Example:
    start, end, held = _choose_span(recording, at, rng)
    targets = np.tile(_SILENT, (end - start, 1))
    targets[:, PITCH:NEUTRAL_F3] = recording.tracks_hz[start:end]
    targets[:, NEUTRAL_F3] = recording.neutral_f3_hz
    clear = recording.corpus in (*RHOTIC_NATIVES, "eccc")
    targets[:, TRUST] = 1 if clear else 0.15 if recording.is_child else 0.4
    slowest = 1.9 if recording.corpus == "librispeech" else 1.3
    stretch = np.full(
        end - start, rng.uniform(25, 110) / (end - start) if held else rng.uniform(0.85, slowest)
    )
    rs = []
    for word in recording.words:
        if _step(word.phones[-1].end_s) <= start or _step(word.phones[0].start_s) >= end:
            continue
        for phone, kind in zip(word.phones, classes_of(word.symbols), strict=True):
            steps = slice(max(_step(phone.start_s) - start, 0), min(_step(phone.end_s), end) - start)
            if steps.stop <= steps.start:
                continue
            _put(targets, steps, labels.natural_label(recording, word, phone, kind))
            if kind in labels.RHOTICS:
                rs.append((phone, kind, steps))
            if kind in (*labels.RHOTICS, "W", "L", "EE") and not held and rng.random() < 0.08:
                stretch[steps] *= rng.uniform(1.5, 4)
    example = Example(recording.samples[start * HOP : end * HOP].copy(), targets)
    if clear:
        for _, _, steps in rs:  # F2 and F3 merged, and Praat took F4
            targets[steps][targets[steps, F3] > recording.neutral_f3_hz, F2 : F3 + 1] = np.nan
        _move_formants(example, recording, rs, rng)
    _change_voice(example, recording, recording.pulses_s * RATE_HZ - start * HOP, stretch, rng)
    fade = np.linspace(0, 1, min(rng.integers(16, 320), len(example.samples) // 4), dtype=np.float32)
    example.samples[: len(fade)] *= fade
    example.samples[len(example.samples) - len(fade) :] *= fade[::-1]
    return example


class Examples:
    """An endless, seeded stream of batches from the speakers set aside for the network."""

    def __init__(self, recordings: list[Recording], filters: Floats, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._filters = filters
        mine = [recording for recording in recordings if recording.role == "network"]
        self._noises = [recording.samples for recording in mine if recording.corpus == "noise"]
        self._talk = [recording.samples for recording in mine if recording.corpus == "librispeech"]
        groups = defaultdict(list)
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
            return sum(
                rooms.excerpt(self._talk[i], count, rng) for i in rng.integers(len(self._talk), size=7)
            )
        if rng.random() < 0.45:
            return rooms.excerpt(self._noises[rng.integers(len(self._noises))], count, rng)
        return rooms.hiss(count, rng)

    def _dry(self) -> Example:
        rng = self._rng
        if rng.random() < SHARES["noise"]:
            noise = resynthesis.shorten_tract(
                self._noise(rng.integers(50, 110) * HOP), rng.uniform(0.8, 1.25)
            )
            steps = len(noise) // HOP
            return Example(noise[: steps * HOP], np.tile(_SILENT, (steps, 1)))
        return speech_example(*self._words[np.searchsorted(self._chances, rng.random())], rng)

    def _recorded(self, example: Example, steps: int) -> tuple[Floats, Floats]:
        rng = self._rng
        lead = rng.integers(steps - len(example.targets) + 1)
        targets = np.tile(_SILENT, (steps, 1))
        targets[lead : lead + len(example.targets)] = example.targets
        samples = np.pad(example.samples, (lead * HOP, (steps - lead) * HOP - len(example.samples)))
        if rng.random() < 0.4:
            decay_s, direct_db = rng.uniform(0.1, 0.65), rng.uniform(-5, 14)
            samples = rooms.reverberate(samples, rng, decay_s=decay_s, direct_db=direct_db)
        level = float(np.linalg.norm(samples)) / np.sqrt(len(example.samples))
        if rng.random() < 0.85:
            down_db = rng.uniform(9, 28) if rng.random() < 0.45 else rng.uniform(28, 60)
            samples = rooms.add_noise(samples, self._noise(len(samples)), level=level, down_db=down_db)
        if rng.random() < 0.8:
            samples = rooms.microphone(samples, rng)
        return log_mel(samples, self._filters), targets[rng.integers(2) :: 2]

    def __iter__(self) -> Iterator[tuple[Floats, Floats]]:
        """Log-mel (batch, 10 ms frames, 80) and targets (batch, 20 ms frames, 8)."""
        while True:
            pool = sorted((self._dry() for _ in range(6 * BATCH)), key=lambda e: len(e.targets))
            for at in self._rng.permutation(6):
                batch = pool[at * BATCH : (at + 1) * BATCH]
                spare = self._rng.integers(14 if self._rng.random() < 0.75 else 60)
                steps = (len(batch[-1].targets) + spare + 1) // 2 * 2
                mels, targets = zip(*(self._recorded(example, steps) for example in batch), strict=True)
                yield np.stack(mels), np.stack(targets)
