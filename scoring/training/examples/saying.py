"""One saying, cut from a recording and altered but not yet put in a room, with its training targets."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.ndimage import maximum_filter1d, uniform_filter1d

from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.acoustics.spectra import HOP
from roarbit_scoring.phonetics.lexicon import VOWELS
from roarbit_scoring.phonetics.phones import LATERAL, SILENCE, classes_of
from training.altering import resynthesis
from training.corpus import CLEAR, Phone, Recording, step_of
from training.examples import labels

_SIBILANTS = ("S", "Z", "SH", "CH")
_HISSES = ("S", "Z", "SH", "F", "TH")
_DRAWN_OUT = (*labels.RHOTICS, "W", "L", "EE", *_HISSES)
_LONGEST_STEPS = 420

# Columns of a saying's targets, one row a step. PHONE is the number of the step's phone in `Saying.phones`.
FIRST, SECOND, WEIGHT, PITCH, F2, F3, NEUTRAL_F3, TRUST, PHONE = range(9)
SILENT = np.array([labels.SET_INDEX[SILENCE], 0, 1, *[np.nan] * 4, 0, -1], np.float32)


@dataclass
class Said:
    symbol: str
    word: int
    """The index of this phone's word in the recording."""
    label: labels.PhoneLabel


@dataclass
class Saying:
    samples: Floats
    targets: Floats
    phones: list[Said] = field(default_factory=list)

    def relabel(self, steps: slice, label: labels.PhoneLabel) -> None:
        """Gives a new label to the phone that covers `steps`."""
        self.phones[int(self.targets[steps.start, PHONE])].label = label
        self.targets[steps, :PITCH] = (
            labels.SET_INDEX[label.first],
            labels.SET_INDEX[label.second],
            label.weight,
        )


def _filled_formants(targets: Floats) -> np.ndarray | None:
    tracked = np.flatnonzero(np.isfinite(targets[:, F3]))
    if len(tracked) < 4:
        return None
    steps = np.arange(len(targets))
    filled = np.column_stack([np.interp(steps, tracked, targets[tracked, column]) for column in (F2, F3)])
    return uniform_filter1d(filled, 3, axis=0)


def _move_formants(
    saying: Saying, recording: Recording, rs: list[tuple[Phone, str, slice]], rng: np.random.Generator
) -> None:
    """Weakens the r's by degrees, or moves formants harmlessly so that resynthesis is no sign of an error."""
    targets, neutral = saying.targets, recording.neutral_f3_hz
    old = _filled_formants(targets)
    if old is None or np.isnan(neutral):
        return
    new = old.copy()
    shares = [labels.lowest_f3_hz(recording, phone) / neutral for phone, _, _ in rs]
    for at in np.flatnonzero(np.isnan(shares)):  # measure a voiceless r where the voicing begins
        shares[at] = old[rs[at][2].start : rs[at][2].stop + 2, 1].min() / neutral
    if any(share < labels.SURELY_NOT_R for share in shares) and rng.random() < 0.36:
        near = np.zeros(len(old))
        for _, _, steps in rs:
            near[steps] = 1
        shape = uniform_filter1d(maximum_filter1d(near, 21), 9)
        lowest = float(np.nanmin(shares))
        wanted = rng.uniform(lowest, 0.9) if rng.random() < 0.25 else rng.uniform(0.89, 1.07)
        degree = (wanted - lowest) / (1 - lowest)
        if rng.random() < 0.5:  # a shallower dip, or one that is cut off flat
            new[:, 1] += degree * shape * np.maximum(neutral - old[:, 1], 0)
        else:
            new[:, 1] += shape * np.maximum(neutral * wanted - old[:, 1], 0)
        rounded = degree > 0.6 and all(kind == "R" for _, kind, _ in rs) and rng.random() < 0.4
        f2_change = rng.uniform(-0.4, -0.25) if rounded else min(degree, 1) * rng.uniform(-0.25, 0.12)
        new[:, 0] *= 1 + f2_change * uniform_filter1d(maximum_filter1d(near, 5), 7)
        for (_, kind, steps), share in zip(rs, shares, strict=True):
            moved = share + (new[steps, 1].min() - old[steps, 1].min()) / neutral
            label = labels.resynthesised_label(
                kind, was=share, f3_share=moved, f2_share=new[steps, 0].min() / neutral
            )
            saying.relabel(steps, label if share < labels.SURELY_NOT_R else labels.PhoneLabel("unknown"))
    elif rng.random() < (0.5 if rs else 0.25):
        wave = np.sin(np.arange(len(old)) / rng.uniform(5, 15) + rng.uniform(0, 7))
        new[:, 1] *= 1 + (rng.uniform(-0.08, 0.04) if rs else 0.04 + 0.11 * wave)
        new[:, 0] *= 1 + rng.uniform(-0.14, 0.08) * np.abs(wave)
    else:
        return
    new[:, 0] = np.minimum(new[:, 0], new[:, 1] - 60)
    saying.samples = resynthesis.move_formants(
        saying.samples, old, new, by_poles=rng.random() < 0.5, top_hz=neutral * rng.uniform(1.45, 1.8)
    )
    targets[:, F2 : F3 + 1] += new - old


def _remake_hisses(saying: Saying, symbols: Sequence[str], rng: np.random.Generator) -> None:
    """Makes hisses lateral, or remakes them unchanged so that resynthesis is no sign of an error."""
    lateral = rng.uniform(0.7, 1) if rng.random() < 0.35 else 0
    for number, phone in enumerate(saying.phones):
        own = np.flatnonzero(saying.targets[:, PHONE] == number)
        if phone.symbol in symbols and len(own) >= 4:
            steps, degree = slice(own[0], own[-1] + 1), lateral * (phone.symbol in _SIBILANTS)
            vowel_f3_hz = np.nan_to_num(saying.targets[own[0], NEUTRAL_F3], nan=2700)
            saying.samples = resynthesis.remake_hiss(
                saying.samples, steps, lateral=degree, vowel_f3_hz=vowel_f3_hz, rng=rng
            )
            if degree:
                saying.relabel(steps, labels.PhoneLabel(LATERAL))


def _change_voice(
    saying: Saying, recording: Recording, pulses: Floats, stretch: np.ndarray, rng: np.random.Generator
) -> None:
    """Changes pitch and vocal tract, often to a child's. `stretch` is how much longer each step becomes."""
    targets = saying.targets
    voiced = targets[np.isfinite(targets[:, PITCH]), PITCH]
    pitch_hz = float(np.median(voiced)) if len(voiced) else 200.0
    tract, pitch = rng.uniform(0.88, 1.12), np.exp(rng.normal(0, 0.15))
    if not recording.is_child and rng.random() < 0.5:
        neutral = np.nan_to_num(recording.neutral_f3_hz, nan=2500 if pitch_hz < 160 else 2850)
        tract = float(np.clip(rng.uniform(2950, 3950) / neutral, 1, 1.55))
        pitch = min(rng.uniform(200, 330 if rng.random() < 0.75 else 450) / pitch_hz, 3.2)
    if rng.random() < 0.12:  # pitch must not be the only sign of how large the speaker is
        pitch = float(np.clip(rng.uniform(90, 430) / pitch_hz, 0.5, 3.2))
    tract = round(RATE_HZ * tract, -2) / RATE_HZ
    if stretch.max() < 2 and tract < 1.25 and 0.85 < pitch < 1.5 and rng.random() < 0.6:
        pitch, stretch = tract, np.full(len(targets), 1 / tract)
        saying.samples = resynthesis.shorten_tract(saying.samples, tract)
        pulses = pulses[:0]
    ends = np.concatenate([[0], np.cumsum(stretch)])
    source = np.interp(np.arange(int(ends[-1]))[:_LONGEST_STEPS] + 0.5, ends, np.arange(len(ends)))
    if pitch != tract:
        saying.samples = resynthesis.change_voice(
            saying.samples, pulses, source, tract=tract, pitch=pitch, seed=int(rng.integers(2**31))
        )
    saying.targets = targets[source.astype(int)]
    saying.targets[:, PITCH:TRUST] *= [pitch, tract, tract, tract]
    saying.samples = np.pad(saying.samples, (0, HOP))[: len(source) * HOP]


def _hold_stretch(count: int, wanted: int, rng: np.random.Generator) -> np.ndarray:
    """How much longer each step of a phone becomes. A real held sound dwells on one place of the tongue."""
    centre, width = rng.uniform(0.25, 0.6) * (count - 1), np.exp(rng.uniform(-0.3, 2.5))
    dwelling = np.exp(-0.5 * ((np.arange(count) - centre) / width) ** 2)
    return 1 + max(wanted - count, 0) * dwelling / dwelling.sum()


def _even_out_loudness(saying: Saying, holds: int) -> None:
    """Evens out the held phones' loudness. Stretching draws out a short sound's rise and fall too."""
    power = np.mean(saying.samples.reshape(-1, HOP) ** 2, axis=1)
    gains = np.ones(len(power))
    for number in range(holds):
        if (own := saying.targets[:, PHONE] == number).any():
            smooth = uniform_filter1d(power[own], 15) + 1e-14
            gains[own] = np.sqrt(np.median(smooth) / smooth).clip(0.3, 3)
    saying.samples = saying.samples * uniform_filter1d(np.repeat(gains, HOP), 2 * HOP).astype(np.float32)


def _change_loudness(saying: Saying, rng: np.random.Generator) -> None:
    """Varies the loudness over time. Many speakers begin a word faintly, or let its last syllable sink."""
    count = len(saying.samples)
    knots_db = rng.normal(0, rng.uniform(0, 4), max(count // 2400, 2))
    knots_db[[0, -1]] -= rng.exponential(2.5, 2)
    gains = np.interp(np.linspace(0, len(knots_db) - 1, count), range(len(knots_db)), 10 ** (knots_db / 20))
    for end in (gains, gains[::-1]):
        fade = min(int(np.exp(rng.uniform(2.8, 6.5))), count // 4)
        end[:fade] *= np.linspace(0, 1, fade)
    saying.samples = saying.samples * gains.astype(np.float32)


def say(
    recording: Recording, start: int, end: int, rng: np.random.Generator, *, holds_s: Sequence[float] = ()
) -> Saying:
    """Cuts out these steps and alters them at random. The first phones are drawn out to `holds_s`."""
    targets = np.tile(SILENT, (end - start, 1))
    targets[:, PITCH:NEUTRAL_F3] = recording.tracks_hz[start:end]
    targets[:, NEUTRAL_F3] = recording.neutral_f3_hz
    clear = recording.corpus in CLEAR
    targets[:, TRUST] = 1 if clear else 0.15 if recording.is_child else 0.4
    saying = Saying(recording.samples[start * HOP : end * HOP].copy(), targets)
    slowest = 1.7 if recording.corpus in ("librispeech", "tsp") and end - start < 100 else 1.25
    stretch = np.full(end - start, rng.uniform(0.85, slowest))
    is_drawled, rs = rng.random() < 0.04 and end - start < 70, []
    for number, word in enumerate(recording.words):
        if step_of(word.phones[-1].end_s) <= start or step_of(word.phones[0].start_s) >= end:
            continue
        for phone, kind in zip(word.phones, classes_of(word.symbols), strict=True):
            steps = slice(max(step_of(phone.start_s) - start, 0), min(step_of(phone.end_s), end) - start)
            at, label = len(saying.phones), labels.natural_label(recording, word, phone, kind)
            saying.phones.append(Said(phone.symbol, number, label))
            if steps.stop <= steps.start:
                continue
            targets[steps, PHONE] = at
            saying.relabel(steps, label)
            is_r = kind in labels.RHOTICS
            rs += [(phone, kind, steps)] * is_r
            if at < len(holds_s):
                stretch[steps] = _hold_stretch(steps.stop - steps.start, step_of(holds_s[at]), rng)
            elif is_r and not labels.lowest_f3_hz(recording, phone) <= 0.8 * recording.neutral_f3_hz:
                # A brief r with a high F3 is right; a long one is not.
                stretch[steps] = np.minimum(stretch[steps], 1.1)
            elif (kind in _DRAWN_OUT and rng.random() < 0.06) or (
                is_drawled and kind in (*VOWELS, *_DRAWN_OUT)
            ):
                stretch[steps] *= rng.uniform(1.5, 4)
    if clear:
        for _, _, steps in rs:  # drop steps where F2 and F3 merged, so that Praat reported F4 as F3
            targets[steps][targets[steps, F3] > recording.neutral_f3_hz, F2 : F3 + 1] = np.nan
        _move_formants(saying, recording, rs, rng)
    _change_voice(saying, recording, recording.pulses_s * RATE_HZ - start * HOP, stretch, rng)
    if rng.random() < (0.85 if holds_s else 0.25):  # noise that has only been stretched is unnaturally even
        _remake_hisses(saying, _HISSES if holds_s else _SIBILANTS, rng)
    if holds_s and rng.random() < 0.6:
        _even_out_loudness(saying, len(holds_s))
    _change_loudness(saying, rng)
    return saying
