"""Synthesises the sounds of the board games and the comic: `python assets/tools/make_board_effects.py`."""

import numpy as np
import soundfile
from synthesis import RATE_HZ, air, babble, bell, glide, run

from roarbit_assets import ROOT


def _click(hz: float) -> np.ndarray:
    return run(0, glide(hz, hz * 0.7, 0.05), 0.5 * air(1200, 4000, 0.02))


def _giggle(count: int) -> np.ndarray:
    """A giggle of `count` syllables, played at twice the speed so that the voices are tiny."""
    return run(0.1, *(babble("i", -0.2 + 0.08 * (at % 3))[::2] * 0.88**at for at in range(count)))


def effects() -> dict[str, tuple[np.ndarray, float]]:
    """Each sound with its peak level. They follow any try, so none may sound like `good`."""
    return {
        "pairs-flip": (run(0.06, air(1500, 6000, 0.09), 0.6 * _click(700)), 0.16),
        "pairs-match": (run(0.12, bell(-5, 0.15), bell(-5, 0.3)), 0.2),
        "pairs-deal": (run(0.045, *(air(1500, 6000, 0.04) for _ in range(10))), 0.12),
        "four-drop": (run(0.1, _click(520), 0.4 * _click(600)), 0.3),
        "four-line": (run(0.11, *(_click(hz) for hz in (500, 630, 750, 1000))), 0.26),
        "four-spill": (run(0.035, *(_click(420 + 137 * (at * 3 % 5)) for at in range(16))), 0.22),
        "comic-pop": (glide(260, 900, 0.09), 0.2),
        "comic-page": (air(900, 5000, 0.28), 0.13),
        "comic-giggle": (_giggle(3), 0.14),
        "comic-laugh": (run(0.05, _giggle(5), _giggle(4)), 0.2),
        "comic-boom": (run(0, glide(150, 40, 0.45), air(60, 1200, 0.35)), 0.34),
        "comic-splash": (
            run(0.07, glide(200, 700, 0.08), air(700, 6000, 0.35), glide(600, 1500, 0.06)),
            0.22,
        ),
        "comic-stink": (run(0.022, *(_click(190 - 4 * at) for at in range(18))), 0.24),
        "comic-zap": (run(0.09, *(glide(2600, 250, 0.12) for _ in range(3))), 0.16),
        "comic-boing": (run(0.07, *(glide(130, 420 - 40 * at, 0.12) * 0.7**at for at in range(5))), 0.26),
        "comic-kiss": (run(0.16, 0.5 * glide(700, 1500, 0.16), glide(2400, 900, 0.04)), 0.18),
    }


def main() -> None:
    for name, (sound, peak) in effects().items():
        soundfile.write(ROOT / "effects" / f"{name}.flac", sound / np.abs(sound).max() * peak, RATE_HZ)


if __name__ == "__main__":
    main()
