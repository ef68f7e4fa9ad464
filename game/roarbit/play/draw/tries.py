"""The row at the top of a mission, with a mark for each try."""

from collections.abc import Sequence

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.verdicts import draw_nearer
from roarbit.practice import Effort

_MOST_SHOWN = 24


def draw_tries(canvas: Canvas, efforts: Sequence[Effort], length: int) -> None:
    shown = min(length, _MOST_SHOWN)
    gap, latest = min(46, 760 / shown), efforts[-shown:]
    canvas.panel(box((640, 46), gap * shown + 30, 54), "night", edge=0, alpha=0.55)
    for step in range(shown):
        at = (640 + gap * (step - (shown - 1) / 2), 46)
        if step >= len(latest):
            canvas.disc(at, 6, "faint")
        elif latest[step] is Effort.GOOD:
            canvas.art("bits/star", at, gap * 0.92)
        elif latest[step] is Effort.NEARER:
            draw_nearer(canvas, at, gap * 0.92)
        else:
            canvas.disc(at, 11, "info")
