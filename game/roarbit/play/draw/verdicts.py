"""The ear that shows listening, and the verdicts' marks. Each verdict has a shape as well as a colour."""

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import Clock
from roarbit_scoring.results import Verdict

VERDICT_ICONS = {Verdict.GOOD: "star", Verdict.CLOSE: "almost", Verdict.NOT_YET: "leaf"}
VERDICT_FILLS = {Verdict.GOOD: "gold", Verdict.CLOSE: "info", Verdict.NOT_YET: "mist"}


def draw_ear(canvas: Canvas, clock: Clock, rect: FRect, loudness: float) -> None:
    size = rect.width / 150
    canvas.disc(rect.center, size * (84 + 3 * clock.wave(1.2) + 26 * loudness), "#b8ffdc")
    canvas.panel(rect, "go", radius=200, lip=8 * size)
    canvas.icon("ear", (rect.centerx, rect.centery - 4 * size), 96 * size)
    for bar in range(1, 5):
        lit = loudness > (bar - 0.6) / 5
        for side in (-1, 1):
            at = (rect.centerx + side * size * (104 + 20 * bar), rect.centery)
            shape = box(at, 12 * size, size * (16 + 14 * bar * lit))
            canvas.panel(shape, "go" if lit else "mist", edge=2, alpha=1 if lit else 0.6)


def draw_verdict(canvas: Canvas, verdict: Verdict, at: Point, width: float, *, zoom: float = 1) -> None:
    canvas.panel(box(at, width), VERDICT_FILLS[verdict], radius=200, zoom=zoom)
    canvas.icon(VERDICT_ICONS[verdict], at, width * 0.66, zoom=zoom)


def draw_nearer(canvas: Canvas, at: Point, width: float, *, zoom: float = 1) -> None:
    """Rising steps mean "nearer, but not there yet". They share neither shape nor colour with the star."""
    canvas.panel(box(at, width * 0.9), "calm", radius=width * 0.18, zoom=zoom)
    canvas.icon("nearer", at, width * 0.68, "paper", zoom=zoom)
