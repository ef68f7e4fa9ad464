"""The live spectrum. The child tries to move its third peak (F3) down to the target line or past it."""

import numpy as np
from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.curves import band, fill, stroke
from roarbit.play.draw.motion import Clock
from roarbit.turns.player import Player
from roarbit.world.manner import OLDER_FROM, Manner
from roarbit_scoring.acoustics.envelope import HZ, envelope_db, order_for
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics.sounds import sound_named

_RANGE_DB = 42
_SETTLES_S = 0.07


def shows_spectrum(player: Player) -> bool:
    """The plan decides. If it does not say, older children see it for a sound with formant targets."""
    if (planned := player.coach.plan.spectrum) is not None:
        return planned
    return Manner.of(player.child.profile) is Manner.OLDER and sound_named(player.sound).formants is not None


class Spectrum:
    def __init__(self, clock: Clock, rect: FRect, sound: str, age: int | None) -> None:
        self.rect = rect
        self.target_hz = sound_named(sound).f3_target_hz(age or OLDER_FROM)
        self._clock = clock
        self._order = order_for(age)
        self._hz = HZ[: np.searchsorted(HZ, sound_named(sound).spectrogram_top_hz, "right")]
        self.heights = np.zeros(len(self._hz))
        """The curve's height at each frequency, from 0 to 1."""
        self._followed_s = clock.now_s

    def follow(self, samples: Floats | None) -> None:
        """Called once a frame with the latest samples, or with None when there is no voice."""
        wanted = np.zeros_like(self.heights)
        if samples is not None and np.any(samples):
            levels = envelope_db(samples, self._order)[: len(wanted)]
            wanted = (1 + (levels - levels.max()) / _RANGE_DB).clip(0)
        elapsed_s, self._followed_s = self._clock.now_s - self._followed_s, self._clock.now_s
        self.heights += (wanted - self.heights) * (1 - np.exp(-elapsed_s / _SETTLES_S))

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self.rect, "night", radius=28)
        plot = FRect(self.rect.left + 22, self.rect.top + 16, self.rect.width - 44, self.rect.height - 48)
        across = plot.width / self._hz[-1]
        x, y = plot.left + self._hz * across, plot.bottom - 3 - self.heights * (plot.height - 6)
        fill(canvas, band(x, y, plot.bottom), "glass")
        stroke(canvas, np.column_stack([x, y]), "info", 4)
        for hz in range(1000, int(self._hz[-1]), 1000):
            canvas.text(
                f"{hz // 1000} kHz", (plot.left + hz * across, plot.bottom + 13), 16, "mist", bold=False
            )
        if self.target_hz:
            at = plot.left + self.target_hz * across
            canvas.line((at, plot.top), (at, plot.bottom), 5, "paper")
            canvas.icon("back", (at + 26, plot.top + 14), 28, "paper")
            canvas.text(
                "Slide bump 3 left, over the line",
                (at + 48, plot.top + 2),
                19,
                "paper",
                left=True,
                fit=(260, 26),
            )
