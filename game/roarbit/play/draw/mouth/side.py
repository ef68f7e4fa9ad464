"""The head from the side, with the cheek cut away. A `Pose` is in this drawing's coordinates."""

import numpy as np
from pygame import FRect, Vector2

from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.draw.curves import fill, stroke, through
from roarbit.play.draw.motion import Clock
from roarbit.play.draw.mouth.view import HOLLOW, LIP, TONGUE, View, stream
from roarbit_scoring.phonetics.mouth import Pose

WHOLE, CLOSE_UP = FRect(-26, -104, 432, 474), FRect(30, 2, 372, 362)
_HEAD = FRect(-30, -110, 440, 480)
_JAW_DROP = 36
_TIP_RADIUS = 15
_ABOVE_THE_TONGUE = np.array([(62, 280), (98, 170), (204, 120), (262, 134), (296, 168)])
_TO_THE_NOSE = [(72, 214), (72, 160), (82, 116), (150, 98), (260, 100), (322, 114), (356, 134)]


def spot(view: View, part: str, pose: Pose) -> Point:
    return view.at(
        *{
            "tip": (pose.tip[0] - 4, pose.tip[1] + 8),
            "middle": (pose.middle[0] + 10, pose.middle[1] + 12),
            "back": (pose.back[0] + 10, pose.back[1] + 10),
            "root": (pose.root[0] + 10, pose.root[1]),
            "lips": (346, 204),
            "teeth": (312, 204),
            "ridge": (282, 150),
            "throat": (92, 326),
        }[part]
    )


def draw(canvas: Canvas, clock: Clock, view: View, pose: Pose, aim: Pose | None) -> None:
    """`aim` is drawn as a line that shows where the tongue is going."""
    drop, edge = _JAW_DROP * pose.jaw, 4 * view.size
    hollow = [(50, 110), (300, 110), (340, 180), (336, 236 + drop), (280, 300 + drop), (130, 380), (50, 380)]
    fill(canvas, view(hollow), HOLLOW)
    fill(canvas, view(_outline(pose, drop)), TONGUE, edge=edge)
    stroke(canvas, view(through(_surface(pose)[2:5])[3:-5] + np.array((4, 13))), "#ffc2cf", 5 * view.size)
    upper, lower = (view(through(lip, closed=True)) for lip in _lips(pose, drop))
    for lip in (upper, lower):
        fill(canvas, lip, LIP, edge=edge)
    canvas.art("mouth/jaw", view.at(200, 185 + drop), 400 * view.size)
    if pose.bite > 0.3:  # the lip now lies over the lower teeth
        fill(canvas, lower, LIP, edge=edge)
    canvas.art("mouth/head", view.at(*_HEAD.center), _HEAD.width * view.size)
    if pose.nasal > 0.1:
        way = view(through(_TO_THE_NOSE))
        stroke(canvas, way[9:], "ink", (15 * pose.nasal + 8) * view.size)
        stroke(canvas, way, HOLLOW, 15 * pose.nasal * view.size)
    if aim:
        stroke(canvas, view(through(_surface(aim))[6:]), "gold", 4 * view.size)
    _draw_air(canvas, clock, view, pose)


def draw_burst(canvas: Canvas, view: View, share: float) -> None:
    """The puff of air that ends a stop."""
    for spread in (-1, 0, 1):
        at = view.at(356 + 26 * share, 210 + 26 * spread * share)
        canvas.art("bits/puff", at, 40 * view.size, alpha=1.6 - 1.5 * share, ink="info")


def _lips(pose: Pose, drop: float) -> tuple[list[Point], list[Point]]:
    out = 20 * pose.rounding - 5 * pose.smile
    upper = np.array(
        [(327, 167), (348, 162), (358 + out, 176), (354 + out, 191), (338 + out / 2, 194), (327, 184)]
    )
    upper[3:5, 1] += 10 * pose.closed
    lower = np.array([(321, 226), (334 + out / 2, 212), (353 + out, 216), (353 + out, 234)])
    sunk = drop * (1 - 0.5 * pose.rounding) * (1 - pose.bite) - 6 * pose.bite - 14 * pose.closed
    lower += (-16 * pose.bite, sunk)
    return upper.tolist(), [*lower.tolist(), (337, 252 + drop), (318, 250 + drop)]


def _draw_air(canvas: Canvas, clock: Clock, view: View, pose: Pose) -> None:
    for wave in range(3 * pose.voiced):
        x = 72 + 15 * wave + 2 * clock.wave(0.16)
        buzz = [(x + 4 * (-1) ** step, 310 + 9 * step) for step in range(5)]
        stroke(canvas, view(through(buzz)), "gold", 4.5 * view.size)
    if pose.air in ("none", "pop"):
        return
    gap = 203 + _JAW_DROP * pose.jaw / 2
    between = (np.array(_surface(pose)[1:]) + _ABOVE_THE_TONGUE) / 2
    between = between[:-1] if pose.tip[1] > pose.blade[1] else [*between[:-2], np.add(pose.tip, (-4, -11))]
    way = [*between, (312, gap), (350, gap), (392, gap + 4)]
    if pose.nasal > 0.5:
        way = [between[0], *_TO_THE_NOSE, (380, 160)]
    for x, y in stream(view(through(way)), clock, 22 if pose.air == "hiss" else 12):
        canvas.disc((x, y), (3.5 if pose.air == "hiss" else 5) * view.size, "info")


def _surface(pose: Pose) -> list[Point]:
    return [(126, 340), pose.root, pose.back, pose.middle, pose.blade, pose.tip]


def _outline(pose: Pose, drop: float) -> np.ndarray:
    """The surface, a round tip, and the underside down to the floor of the mouth."""
    along = (Vector2(pose.tip) - pose.blade).normalize() * _TIP_RADIUS
    centre, floor = pose.tip - along * 0.8, Vector2(246, 282 + drop)
    tip = [centre + along.rotate(degrees) for degrees in (-75, 0, 80)]
    neck = (tip[-1] - along * 1.6 + along.rotate(90) * 0.7).lerp(floor, 0.28)
    curve = through([*_surface(pose)[:-1], *map(tuple, (*tip, neck, floor))])
    return np.vstack([curve, (240, 310 + drop), (130, 350 + drop)])
