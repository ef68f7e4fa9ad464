"""The how-to picture: a side section, the lips from the front, and the tongue against the upper teeth."""

from dataclasses import dataclass

import numpy as np
from msgspec import structs
from numpy.typing import ArrayLike
from pygame import FRect, Vector2

from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.curves import band, fill, stroke, through
from roarbit.play.draw.motion import Clock
from roarbit.practice import Cue
from roarbit_scoring.phonetics.mouth import Pose
from roarbit_scoring.phonetics.teaching import mouth_of

_TONGUE, _LIT, _LIP, _HOLLOW, _AIR = "#ff6f8f", "#ffc2cf", "#f2788f", "#7a2352", "#9be6ff"
_SECTION = (400, 370)
_JAW_DROP = 36
_TIP_RADIUS = 15
_ABOVE_THE_TONGUE = np.array([(62, 280), (98, 170), (204, 120), (262, 134), (296, 168)])
_LOOP_S, _RISE_AT_S, _RISE_S, _FALL_AT_S, _FALL_S = 3.6, 0.45, 0.7, 3.1, 0.4
"""The rise keeps time with the glide in a spoken model."""
# The size of the whole picture, and the middles of the front view and of the teeth's arch.
_TALL = (400, 486), (110, 426), (292, 426)
_WIDE = (584, 370), (490, 96), (490, 268)


def blend(start: Pose, end: Pose, share: float) -> Pose:
    """The air and the voice change half way."""
    moved = {
        name: np.add(np.multiply(old, 1 - share), np.multiply(getattr(end, name), share)).tolist()
        for name, old in structs.asdict(start).items()
        if name not in ("air", "voiced")
    }
    return structs.replace(end if share > 0.5 else start, **moved)


@dataclass(frozen=True)
class _View:
    """One drawing's own units, placed on the stage."""

    origin: Point
    size: float

    def __call__(self, places: ArrayLike) -> np.ndarray:
        return np.asarray(places) * self.size + self.origin

    def at(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self.size, self.origin[1] + y * self.size


class MouthPicture:
    """The two small views go under the section or beside it, whichever leaves it larger."""

    def __init__(self, rect: FRect) -> None:
        self.rect = rect
        room = rect.inflate(-20, -26).move(0, -3)
        size, ((width, height), front, arch) = max(
            (min(room.width / layout[0][0], room.height / layout[0][1]), layout) for layout in (_TALL, _WIDE)
        )
        self._side = _View((room.centerx - width * size / 2, room.centery - height * size / 2), size)
        small = size * (1.2 if width > height else 0.95)
        self._front, self._arch = _View(self._side.at(*front), small), _View(self._side.at(*arch), small)

    def spots(self, part: str, pose: Pose) -> list[Point]:
        """Where a part is, the plainest place first."""
        side, front, arch = self._side.at, self._front.at, self._arch.at
        return {
            "tip": [side(pose.tip[0] - 4, pose.tip[1] + 8)],
            "middle": [side(pose.middle[0] + 10, pose.middle[1] + 12)],
            "back": [side(pose.back[0] + 10, pose.back[1] + 10)],
            "root": [side(pose.root[0] + 10, pose.root[1])],
            "sides": [arch(-36, 22), arch(36, 22)],
            "lips": [front(0, 0), side(350, 204)],
            "teeth": [side(312, 200)],
            "ridge": [side(282, 150)],
        }[part]

    def draw(self, canvas: Canvas, clock: Clock, pose: Pose, *, aim: Pose | None = None) -> None:
        """`aim` is drawn as a line: where the tongue is going."""
        side = self._side
        canvas.panel(self.rect, "#e4f6ff", radius=36, lip=8)
        with canvas.clipped(FRect(side.origin, Vector2(_SECTION) * side.size)):
            self._draw_section(canvas, pose)
            if aim:
                stroke(canvas, side(through(_surface(aim))[6:]), "gold", 3 * side.size)
            self._draw_air(canvas, clock, pose)
        stroke(canvas, side([(12, 370), (206 + 16 * pose.jaw**2, 370)]), "ink", 4.5 * side.size)
        self._draw_front(canvas, pose)
        self._draw_arch(canvas, clock, pose)

    def point_out(self, canvas: Canvas, clock: Clock, part: str, pose: Pose) -> None:
        for number, at in enumerate(self.spots(part, pose)):
            width = {"sides": 50, "lips": 84 if number else 124}.get(part, 66) * self._side.size
            for grown, thick, line in ((4, 10, "ink"), (0, 6, "gold")):
                ring, edge = box(at, width + grown * self._side.size), thick * self._side.size
                canvas.panel(ring, "", radius=200, edge=edge, line=line, zoom=1 + 0.08 * clock.wave(0.9))

    def draw_burst(self, canvas: Canvas, share: float) -> None:
        """The puff of air that ends a stop."""
        for spread in (-1, 0, 1):
            at = self._side.at(360 + 30 * share, 210 + 26 * spread * share)
            canvas.art("bits/puff", at, 40 * self._side.size, alpha=1.6 - 1.5 * share, ink="info")

    def _draw_section(self, canvas: Canvas, pose: Pose) -> None:
        side, drop, out = self._side, _JAW_DROP * pose.jaw, 14 * pose.rounding - 5 * pose.smile
        edge, width = 4 * side.size, _SECTION[0] * side.size
        hollow = [
            (50, 110),
            (300, 110),
            (340, 180),
            (336, 236 + drop),
            (280, 300 + drop),
            (130, 380),
            (50, 380),
        ]
        fill(canvas, side(hollow), _HOLLOW)
        fill(canvas, side(through([(100, 304), (116, 322), (126, 356), (108, 340)], closed=True)), "#ffa3b5")
        fill(canvas, side(_outline(pose, drop)), _TONGUE, edge=edge)
        shine = through(_surface(pose)[2:5])[3:-5] + np.array((4, 13))
        stroke(canvas, side(shine), _LIT, 5 * side.size)
        upper = [(327, 167), (348, 162), (358 + out, 176), (354 + out, 191), (338 + out / 2, 194), (327, 184)]
        lower = np.array([(321, 226), (334 + out / 2, 212), (353 + out, 216), (353 + out, 234)])
        lower += (-16 * pose.bite, drop * (1 - 0.5 * pose.rounding) * (1 - pose.bite) - 6 * pose.bite)
        lips = [
            side(through(lip, closed=True)) for lip in (upper, [*lower, (337, 252 + drop), (318, 250 + drop)])
        ]
        for lip in lips:
            fill(canvas, lip, _LIP, edge=edge)
        canvas.art("mouth/jaw", side.at(200, 185 + drop), width)
        if pose.bite > 0.3:  # the lip now lies over the lower teeth
            fill(canvas, lips[1], _LIP, edge=edge)
        canvas.art("mouth/head", side.at(200, 185), width)

    def _draw_air(self, canvas: Canvas, clock: Clock, pose: Pose) -> None:
        side, gap = self._side, 203 + _JAW_DROP * pose.jaw / 2
        for wave in range(3 * pose.voiced):
            x = 22 + 10 * wave + 1.5 * clock.wave(0.16)
            stroke(canvas, side(through([(x + 5, 342), (x, 352), (x + 5, 362)])), "accent", 3.5 * side.size)
        if pose.air in ("none", "pop"):
            return
        between = (np.array(_surface(pose)[1:]) + _ABOVE_THE_TONGUE) / 2
        between = (
            between[:-1] if pose.tip[1] > pose.blade[1] else [*between[:-2], np.add(pose.tip, (-4, -11))]
        )
        path = side(through([(88, 368), *between, (312, gap), (350, gap), (392, gap + 4)]))
        for x, y in _stream(path, clock, 24 if pose.air == "hiss" else 13):
            canvas.disc((x, y), (3 if pose.air == "hiss" else 4.5) * side.size, "info")

    def _draw_front(self, canvas: Canvas, pose: Pose) -> None:
        view = self._front
        canvas.panel(box(view.origin, 148 * view.size, 112 * view.size), "#ffd0b0", radius=30, edge=3)
        across = -np.cos(np.linspace(0, np.pi, 33))
        half = 46 - 26 * pose.rounding + 9 * pose.smile
        x, bulge = across * half, (1 - across**2) ** (0.75 - 0.25 * pose.rounding)
        line = -6 - 9 * pose.smile * (across**2 - 0.4)
        top = line - (11 + 4 * pose.jaw) * bulge
        bottom = line + (10 + 24 * pose.jaw) * (1 - pose.bite) * bulge
        bow = 4 * np.exp(-((across * 5) ** 2))
        lips = band(across * (half + 11), top - 13 * bulge**0.7 + bow, bottom + 15 * bulge**0.7)
        fill(canvas, view(lips), _LIP, edge=3 * view.size)
        fill(canvas, view(band(x, top, bottom)), _HOLLOW, edge=2.5 * view.size)
        lower_teeth = -4 + 27 * pose.jaw
        tip = (pose.tip[1] - 206) * 0.5
        tongue = tip + (lower_teeth - tip) * (x / 30) ** 2
        for upper, lower, paint in (
            (tongue, bottom, _TONGUE),
            (top, -6, "paper"),
            (lower_teeth, bottom, "paper"),
        ):
            upper, lower = np.clip(upper, top, bottom), np.clip(lower, top, bottom)
            if (shown := lower - upper > 0.5).sum() > 1:
                fill(canvas, view(band(x[shown], upper[shown], lower[shown])), paint)
        for gap in (-26, -13, 0, 13, 26):
            if np.interp(gap, x, top) < -12:
                stroke(canvas, view([(gap, np.interp(gap, x, top) + 3), (gap, -8)]), "mist", 1.5 * view.size)
        if (poking := (pose.tip[0] - 312) / 16) > 0.2:
            peek = through([(-20, -5), (0, -7), (20, -5), (0, 12 * poking)], closed=True)
            fill(canvas, view(peek), _TONGUE, edge=2 * view.size)

    def _draw_arch(self, canvas: Canvas, clock: Clock, pose: Pose) -> None:
        view, half, front = self._arch, 23 + 16 * pose.sides, -33 + (292 - pose.tip[0]) * 0.5
        canvas.art("mouth/arch", view.origin, 140 * view.size)
        left = [(-half, 52), (-half, 24), (-half * 0.72, (front + 8) / 2 - 4), (-12, front + 3)]
        outline = through([*left, *((-x, y) for x, y in reversed(left))])
        fill(canvas, view(outline), _TONGUE, edge=2.5 * view.size)
        stroke(canvas, view([(0, 46), (0, front + 16)]), "#d94a72", 2.5 * view.size)
        for side in (-1, 1) if pose.sides > 0.85 else ():
            stroke(canvas, view([(side * 39, 44), (side * 37, 12)]), "gold", 6 * view.size)
        ways = {"sides": (-1, 1), "flow": (0,), "hiss": (0,)}.get(pose.air, ())
        for side in ways:
            path = view(through([(31 * side, 50), (28 * side, 0), (12 * side, -54)]))
            for x, y in _stream(path, clock, 5):
                canvas.disc((x, y), 3 * view.size, _AIR)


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


def _stream(path: np.ndarray, clock: Clock, count: int) -> np.ndarray:
    """Evenly spaced places that drift along a path."""
    lengths = np.cumsum([0, *np.hypot(*np.diff(path, axis=0).T)])
    drift = 0.5 if clock.reduced_motion else clock.now_s * count / 5 % 1
    wanted = (np.arange(count) + drift) / count * lengths[-1]
    return np.column_stack([np.interp(wanted, lengths, axis) for axis in path.T])


def draw_mouth(canvas: Canvas, clock: Clock, rect: FRect, cue: Cue, since_s: float, sound: str) -> None:
    """Moves from the cue's start to its pose, again and again. With less motion, it shows each in turn."""
    mouth, picture = mouth_of(sound), MouthPicture(rect)
    start, end = mouth.pose(cue.start), mouth.pose(cue.pose)
    loop_s = since_s + (clock.now_s - since_s) // _LOOP_S * _LOOP_S
    fallen = clock.since(loop_s + _FALL_AT_S, _FALL_S)
    risen = clock.since(loop_s + _RISE_AT_S, _RISE_S) - fallen
    if clock.reduced_motion and cue.start == "rest":
        risen = 1
    pose = blend(start, end, risen)
    picture.draw(canvas, clock, pose, aim=end if risen < 0.9 else None)
    if end.air == "pop" and fallen:
        picture.draw_burst(canvas, fallen)
    if risen > 0.8:
        picture.point_out(canvas, clock, cue.part, pose)
