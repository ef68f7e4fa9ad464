"""The face from the front, as a child sees their own in a mirror. The middle of the mouth is at 0, 0."""

import numpy as np
from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.draw.curves import band, fill, stroke, through
from roarbit.play.draw.mouth.view import HOLLOW, LIP, TONGUE, View
from roarbit_scoring.phonetics.mouth import Pose

WHOLE, CLOSE_UP = FRect(-100, -190, 200, 300), FRect(-92, -104, 184, 176)


def spot(view: View) -> Point:
    return view.at(0, 2)


def draw(canvas: Canvas, view: View, pose: Pose, *, puzzled: bool) -> None:
    unsure, glad = ("inline", "none") if puzzled else ("none", "inline")
    canvas.art("mouth/face", view.at(*WHOLE.center), WHOLE.width * view.size, puzzled=unsure, glad=glad)
    across = -np.cos(np.linspace(0, np.pi, 33))
    half = 44 - 29 * pose.rounding + 12 * pose.smile
    x, bulge = across * half, (1 - across**2) ** (0.75 - 0.25 * pose.rounding)
    line, opened = -6 - 14 * pose.smile * (across**2 - 0.4), bulge * (1 - pose.closed)
    top = line - (11 + 4 * pose.jaw - 3 * pose.rounding) * opened
    bottom = line + (10 + 26 * pose.jaw) * (1 - pose.bite) * opened
    bow, full = 3 * np.exp(-((across * 5) ** 2)), (1 + 0.4 * pose.rounding) * bulge**0.7
    lips = band(across * (half + 9 + 6 * pose.rounding), top - 10 * full + bow, bottom + 12 * full)
    fill(canvas, view(lips), LIP, edge=2.5 * view.size)
    if pose.closed > 0.9:
        stroke(canvas, view(np.column_stack([x, line])), "ink", 2.5 * view.size)
        return
    fill(canvas, view(band(x, top, bottom)), HOLLOW, edge=2 * view.size)
    if pose.rounding < 0.8:  # round lips hide the teeth
        _draw_inside(canvas, view, pose, x, top, bottom)


def _draw_inside(
    canvas: Canvas, view: View, pose: Pose, x: np.ndarray, top: np.ndarray, bottom: np.ndarray
) -> None:
    lower_teeth, tip = -4 + 29 * pose.jaw, (pose.tip[1] - 206) * 0.5
    tongue = tip + (lower_teeth - tip) * (x / 30) ** 2
    for upper, lower, paint in ((tongue, bottom, TONGUE), (top, -6, "paper"), (lower_teeth, bottom, "paper")):
        upper, lower = np.clip(upper, top, bottom), np.clip(lower, top, bottom)
        if (shown := lower - upper > 0.5).sum() > 1:
            fill(canvas, view(band(x[shown], upper[shown], lower[shown])), paint)
    for gap in (-26, -13, 0, 13, 26):
        if np.interp(gap, x, top) < -11:
            stroke(canvas, view([(gap, np.interp(gap, x, top) + 2), (gap, -7)]), "mist", 1.2 * view.size)
    if (poking := (pose.tip[0] - 312) / 16) > 0.2:
        peek = through([(-20, -5), (0, -7), (20, -5), (0, 16 * poking)], closed=True)
        fill(canvas, view(peek), "#ff9db3", edge=2 * view.size)
