"""The right half of a lesson: the sky and, for some children, the spectrum. Any sound can drive them."""

from pygame import FRect

from roarbit.audio.listener import Listener
from roarbit.audio.speaker import Clip
from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.nearness import Sky
from roarbit.play.draw.spectrum import Spectrum, shows_spectrum
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.turns.live_scorer import LiveScorer
from roarbit.turns.player import Player
from roarbit.world.manner import Manner
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats

MOUTH = FRect(20, 112, 620, 410)
PANEL = FRect(656, 112, 604, 410)
_SPECTRUM_HEIGHT = 166
_METER_EVERY_S = 0.05
_SPECTRUM_WINDOW = 1024


class Biofeedback:
    def __init__(self, show: Show, player: Player) -> None:
        self._show = show
        self._player = player
        profile, sky = player.child.profile, PANEL.copy()
        self.spectrum: Spectrum | None = None
        if shows_spectrum(player):
            sky.height -= _SPECTRUM_HEIGHT + 8
            below = FRect(PANEL.left, sky.bottom + 8, PANEL.width, _SPECTRUM_HEIGHT)
            self.spectrum = Spectrum(show.clock, below, player.sound, profile.age)
        older = Manner.of(profile) is Manner.OLDER
        self.sky = Sky(show.clock, sky, numbered=older)
        self._playing: tuple[float | None, Floats] | None = None
        self._played_s = 0.0

    def play(self, clip: Clip | None, live: LiveScorer, *, model: bool) -> Story[None]:
        """Plays a model or one of the child's tries, and shows it as if it were being said now."""
        if clip is None:
            return
        clock, samples = self._show.clock, clip.at_rate(RATE_HZ)
        began_s, measured_s = clock.now_s, 0.0
        self.sky.begin(model=model)
        for _ in self._show.narrator.play(clip):
            self._played_s = clock.now_s
            if clock.now_s - began_s - measured_s >= _METER_EVERY_S:
                measured_s = clock.now_s - began_s
                heard = samples[: round(measured_s * RATE_HZ)]
                nearness = live.scorer.meter(heard, sound=self._player.sound, age=None if model else live.age)
                self._playing = nearness if model else self._trusted(nearness), heard[-_SPECTRUM_WINDOW:]
            yield

    def _trusted(self, nearness: float | None) -> float | None:
        """The ship must not rise for a sound that only an adult can judge."""
        return 0 if self._player.needs_adult else nearness

    def follow(self, listener: Listener | None) -> None:
        """Called once a frame, after the story. Pass the listener to show the child's own sound."""
        nearness, samples = None, None
        if self._played_s != self._show.clock.now_s:
            self._playing = None
        if self._playing:
            nearness, latest = self._playing
            samples = None if nearness is None else latest
        elif listener and listener.in_word:
            nearness, samples = self._trusted(listener.meter), listener.latest
        self.sky.follow(nearness)
        if self.spectrum:
            self.spectrum.follow(samples)

    def draw(self, canvas: Canvas, display: float = 1) -> None:
        self.sky.draw(canvas)
        if self.spectrum:
            self.spectrum.draw(canvas)
        if display < 1:
            canvas.panel(PANEL, "night", radius=36, alpha=1 - display)
            for x, y in ((-190, -90), (30, -120), (190, -10), (-100, 70), (130, 120)):
                canvas.art(
                    "glider/cloud", (PANEL.centerx + x, PANEL.centery + y), 170, alpha=0.6 - display / 2
                )
