"""Synthesises the game's sound effects: `python assets/tools/make_effects.py`."""

import numpy as np
import soundfile
from synthesis import RATE_HZ, air, babble, bell, glide, run, shaped

from roarbit.world.data import data
from roarbit_assets import ROOT


def effects() -> dict[str, tuple[np.ndarray, float]]:
    """Each sound with its peak level. Only `good` and `fanfare` may sound like praise."""
    crunch = shaped(air(300, 2500, 0.09), 1)
    rises = (0.5, -0.3, 0.15, -0.15)
    babbles = {
        f"babble/{syllable}": (babble(syllable, rises[at % len(rises)]), 0.5)
        for at, syllable in enumerate(data("talk")["babble"])
    }
    return babbles | {
        "tap": (glide(420, 760, 0.07), 0.2),
        "step": (glide(300, 520, 0.12), 0.22),
        "nearer": (glide(260, 620, 0.35), 0.2),
        "word": (bell(7, 0.5), 0.25),
        "good": (run(0.06, *(bell(note) for note in (4, 7, 12, 16))), 0.3),
        "wonder": (run(0.13, glide(330, 300, 0.14), glide(320, 470, 0.2)), 0.18),
        "whoosh": (run(0, air(500, 3000, 0.6), 0.4 * glide(240, 900, 0.6)), 0.22),
        "munch": (run(0.12, crunch, crunch, glide(260, 120, 0.16)), 0.3),
        "clank": (run(0.07, bell(-11, 0.12), bell(-4.5, 0.2)), 0.24),
        "launch": (run(0, air(50, 500, 2.0), 0.25 * glide(90, 700, 2.0)), 0.45),
        "fanfare": (run(0.11, *(bell(note, 0.7) for note in (0, 4, 7, 12, 7, 12, 16, 19))), 0.35),
    }


def main() -> None:
    folder = ROOT / "effects"
    (folder / "babble").mkdir(parents=True, exist_ok=True)
    for name, (sound, peak) in effects().items():
        soundfile.write(folder / f"{name}.flac", sound / np.abs(sound).max() * peak, RATE_HZ)


if __name__ == "__main__":
    main()
