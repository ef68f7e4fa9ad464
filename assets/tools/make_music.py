"""Composes and synthesises each place's tune or call sign: `python assets/tools/make_music.py`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import soundfile

from roarbit_assets import ROOT

RATE_HZ = 22_050
_LOUDNESS = 0.028
"""The RMS of every tune, well under that of the voices."""
MAJOR, MINOR = (0, 2, 4, 5, 7, 9, 11), (0, 2, 3, 5, 7, 8, 10)
DORIAN, LYDIAN = (0, 2, 3, 5, 7, 9, 10), (0, 2, 4, 6, 7, 9, 11)
Instrument = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Turns a note's phase and its time in seconds into its sound."""


def marimba(phase: np.ndarray, times: np.ndarray) -> np.ndarray:
    return (np.sin(phase) + 0.35 * np.sin(4 * phase) * np.exp(-30 * times)) * np.exp(-6 * times)


def music_box(phase: np.ndarray, times: np.ndarray) -> np.ndarray:
    return (np.sin(2 * phase) + 0.25 * np.sin(6 * phase) * np.exp(-9 * times)) * np.exp(-3 * times) * 0.7


def pluck(phase: np.ndarray, times: np.ndarray) -> np.ndarray:
    return np.sin(phase + 1.6 * np.exp(-9 * times) * np.sin(phase)) * np.exp(-4 * times)


def flute(phase: np.ndarray, times: np.ndarray) -> np.ndarray:
    wavering = phase + 0.5 * np.minimum(1, 2 * times) * np.sin(2 * np.pi * 5 * times)
    return (np.sin(wavering) + 0.15 * np.sin(2 * wavering)) * np.minimum(1, times / 0.05) * 0.55


def chip(phase: np.ndarray, times: np.ndarray) -> np.ndarray:
    return np.sum([np.sin(odd * phase) / odd for odd in (1, 3, 5)], axis=0) * np.exp(-4 * times) * 0.7


@dataclass(frozen=True)
class Tune:
    beats_a_minute: int
    key: int
    """Semitones above middle C."""
    scale: tuple[int, ...]
    lead: Instrument
    chords: str
    """The degree of the scale on which each bar's chord stands."""
    melody: str
    """Eight half beats to a bar. A digit is a degree, a dash holds it and a dot is a rest."""
    drums: bool = False


TUNES = {
    "map-young": Tune(
        104,
        0,
        MAJOR,
        marimba,
        "14151451",
        "1.3.5-3. 4.6.8-6. 5.3.1.3. 2---5--- 1.3.5-8. 6.4.6-8. 7.5.2.7. 8---....",
        True,
    ),
    "map-older": Tune(
        100,
        -3,
        MINOR,
        pluck,
        "16371645",
        "5..5.3.1 6..6.8.6 5..3.5.7 7---4--- 5..5.3.1 3..6.8.9 8..6.4.6 5-------",
        True,
    ),
    "home": Tune(
        88,
        5,
        MAJOR,
        marimba,
        "16451451",
        "3-5-3.21 1-3-6--- 4-6-4.32 2-5----- 3-5-8.76 6-4-1-4- 5-.32-5- 1-----..",
    ),
    "story": Tune(
        76,
        2,
        LYDIAN,
        music_box,
        "12121651",
        "1-3-5--- 2-4-6--- 5-3-8--- 6---4--- 1-3-5--- 6-8-3--- 7-5-2--- 1-------",
    ),
    "night": Tune(
        66,
        0,
        MAJOR,
        music_box,
        "14151451",
        "5--35--3 4--64--- 3--13--5 2------- 5--35--8 6--46--- 5--32--3 1-------",
    ),
    "twin_dock": Tune(
        108,
        -2,
        MAJOR,
        pluck,
        "15641451",
        "11.355.. 22.577.. 66.533.. 4.6.4.1. 11.355.. 44.688.. 7.5.2.5. 1.1.....",
        True,
    ),
    "rover": Tune(
        112,
        -3,
        DORIAN,
        pluck,
        "11471147",
        "1.1.3.45 ..5.4.3. 4.4.6.8. 7-4-2--- 1.1.3.45 ..8.7.5. 6.4.6.8. 7---....",
        True,
    ),
    "tower": Tune(
        100,
        0,
        MAJOR,
        marimba,
        "12341251",
        "1.1.3.5. 2.2.4.6. 3.3.5.7. 4.6.8--- 8.5.3.1. 6.4.2.4. 5.6.7.9. 8---....",
        True,
    ),
    "glider": Tune(
        84,
        4,
        LYDIAN,
        flute,
        "12121521",
        "1--35--- 6---4-2- 3--58--- 9---6--- 8--53--- 5--79--- 6--42--- 1-----..",
    ),
    "pairs": Tune(
        96,
        3,
        MAJOR,
        music_box,
        "16251451",
        "1.5.1.5. 6.3.6.3. 2.6.2.6. 5---7--- 8.5.8.5. 6.4.6.4. 5.2.5.2. 1---....",
    ),
    "four_in_a_row": Tune(
        92,
        -1,
        MINOR,
        marimba,
        "14151651",
        "1235.... 4568.... 5.3.1.3. 2---5--- 1235.... 6.8.6.3. 5.7.5.2. 1---....",
        True,
    ),
    "silly_story": Tune(
        120,
        2,
        MAJOR,
        chip,
        "15511451",
        "1.8.5.3. 2.9.7.5. 5567..2. 3.1..... 1.8.5.3. 4.6.8.6. 5.5.67.. 8..1....",
        True,
    ),
}
CALL_SIGNS = {
    "lesson": (marimba, "1.5.3---"),
    "free_play": (flute, "13531---"),
    "listening": (music_box, "5.3.5.3-"),
    "gfta": (pluck, "3.1.2.1-"),
    "probe": (music_box, "1.2.5---"),
    "own_sentences": (marimba, "5653.1--"),
    "story": (music_box, "1.3.2.5-"),
    "retelling": (music_box, "5.2.3.1-"),
    "talk": (pluck, "1155.3--"),
}
"""A bar of notes for each place where the child listens closely, and which so has no tune."""


def _note(tune: Tune, degree: int, seconds: float, instrument: Instrument) -> np.ndarray:
    octave, step = divmod(degree - 1, len(tune.scale))
    hz = 261.63 * 2 ** (octave + (tune.key + tune.scale[step]) / 12)
    times = np.arange(round((seconds + 0.15) * RATE_HZ)) / RATE_HZ
    edges = np.minimum(1, times / 0.004) * np.minimum(1, (times[-1] - times) / 0.15)
    return instrument(2 * np.pi * hz * times, times) * edges


def _drum(low: bool) -> np.ndarray:
    times = np.arange(RATE_HZ // 6) / RATE_HZ
    if low:
        return np.sin(2 * np.pi * (55 * times + 2.5 * (1 - np.exp(-35 * times)))) * np.exp(-28 * times) * 0.7
    return np.diff(np.random.default_rng(0).normal(size=len(times) + 1)) * np.exp(-80 * times) * 0.035


def render(tune: Tune, rest_s: float = 0.0) -> np.ndarray:
    """The tune as a loop. What rings on past the end is mixed into the start, so that there is no seam."""
    steps, step_s = tune.melody.replace(" ", ""), 30 / tune.beats_a_minute
    mixed = np.zeros(round((len(steps) * step_s + rest_s) * RATE_HZ))

    def add(step: float, sound: np.ndarray) -> None:
        mixed[(round(step * step_s * RATE_HZ) + np.arange(len(sound))) % len(mixed)] += sound

    for at, sign in enumerate(steps):
        if sign.isdigit():
            rest = steps[at + 1 :]
            note = _note(tune, int(sign), step_s * (1 + len(rest) - len(rest.lstrip("-"))), tune.lead)
            add(at, note)
            add(at + 1.5, 0.18 * note)
    for bar, root in enumerate(map(int, tune.chords)):
        for third in (0, 2, 4):
            add(8 * bar, 0.16 * _note(tune, root + third - 7, 8 * step_s, flute))
        for step, above in ((0, 0), (3, 0), (4, 4), (6, 0)) if tune.drums else ((0, 0), (4, 4)):
            add(8 * bar + step, 0.55 * _note(tune, root + above - 14, 2 * step_s, pluck))
        for step in range(8 * tune.drums):
            add(8 * bar + step, _drum(low=step % 4 == 0))
    return mixed


def main() -> None:
    music, signs = ROOT / "music", ROOT / "effects" / "places"
    for folder in (music, signs):
        folder.mkdir(exist_ok=True)
    for name, tune in TUNES.items():
        sound = render(tune)
        soundfile.write(
            music / f"{name}.ogg", sound * _LOUDNESS / sound.std(), RATE_HZ, compression_level=0.9
        )
    for name, (lead, bar) in CALL_SIGNS.items():
        sound = render(Tune(420, 0, MAJOR, lead, "", bar), rest_s=0.3)
        soundfile.write(signs / f"{name}.flac", sound * 0.18 / np.abs(sound).max(), RATE_HZ)


if __name__ == "__main__":
    main()
