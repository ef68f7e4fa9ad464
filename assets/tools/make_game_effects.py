"""Synthesises the sounds of Rover and Tower: `python assets/tools/make_game_effects.py`."""

import numpy as np
import soundfile
from synthesis import RATE_HZ, air, bell, glide, run

from roarbit_assets import ROOT


def _thud(hz: float, seconds: float) -> np.ndarray:
    return run(0, glide(hz, hz / 2, seconds), 0.4 * air(200, 1800, 0.04))


def effects() -> dict[str, tuple[np.ndarray, float]]:
    """Each sound with its peak level. They follow any try, so none may sound like `good`."""
    return {
        "rover-putt": (run(0.085, *(_thud(170 + 8 * at, 0.07) for at in range(6))), 0.16),
        "rover-zoom": (run(0, glide(140, 620, 0.42), 0.5 * air(400, 2400, 0.42)), 0.17),
        "rover-slide": (run(0, air(3000, 7000, 0.25), 0.3 * glide(1500, 900, 0.25)), 0.12),
        "rover-warp": (run(0.22, glide(900, 160, 0.24), glide(160, 900, 0.24)), 0.18),
        "gem": (bell(19, 0.2), 0.13),
        "rover-unlock": (run(0.1, _thud(900, 0.04), _thud(700, 0.04), bell(-5, 0.25)), 0.22),
        "rover-found": (run(0.12, glide(500, 900, 0.1), glide(600, 1200, 0.16)), 0.2),
        "tower-stretch": (glide(110, 260, 0.25), 0.14),
        "tower-throw": (run(0, glide(420, 130, 0.16), 0.7 * air(600, 3000, 0.3)), 0.22),
        "tower-crash": (run(0.06, *(_thud(hz, 0.14) for hz in (150, 320, 210, 400, 260, 180))), 0.32),
        "tower-boom": (run(0, glide(130, 40, 0.5), air(60, 900, 0.4)), 0.36),
        "tower-land": (_thud(190, 0.16), 0.32),
        "tower-gem": (bell(14, 0.25), 0.15),
        "tower-fall": (glide(900, 220, 0.55), 0.13),
    }


def main() -> None:
    for name, (sound, peak) in effects().items():
        soundfile.write(ROOT / "effects" / f"{name}.flac", sound / np.abs(sound).max() * peak, RATE_HZ)


if __name__ == "__main__":
    main()
