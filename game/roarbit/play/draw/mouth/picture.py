"""Lays out the views that a cue needs, and moves the mouth from one pose to another."""

import numpy as np
from msgspec import structs
from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import Clock
from roarbit.play.draw.mouth import arch, face, side
from roarbit.play.draw.mouth.view import View
from roarbit.practice import Cue
from roarbit_scoring.phonetics.mouth import Pose

_LOOP_S, _RISE_AT_S, _RISE_S, _FALL_AT_S, _FALL_S = 3.6, 0.45, 0.7, 3.1, 0.4
"""The rise keeps time with the glide in a spoken model."""
_CORRECTED_AT_S = 0.3
_ON_THE_FACE, _ON_THE_ARCH = ("lips", "teeth"), ("sides", "groove")
_TWO_VIEWS_FROM = 1.4
"""A panel gets two views if its width over its height is more than this."""


def blend(start: Pose, end: Pose, share: float) -> Pose:
    """Interpolates two poses. `air` and `voiced` cannot be blended, so they switch half way."""
    moved = {
        name: np.add(np.multiply(old, 1 - share), np.multiply(getattr(end, name), share)).tolist()
        for name, old in structs.asdict(start).items()
        if name not in ("air", "voiced")
    }
    return structs.replace(end if share > 0.5 else start, **moved)


class MouthPicture:
    """A wide panel has the side view and one other. A small one has only a close-up of the `part`."""

    def __init__(self, rect: FRect, part: str = "lips") -> None:
        self._rect, self._part = rect, part
        self._room = room = FRect(rect.left + 14, rect.top + 5, rect.width - 28, rect.height - 16)
        self._side = self._face = self._arch = None
        other, is_wide = room, rect.width > _TWO_VIEWS_FROM * rect.height
        if is_wide:
            other = FRect(room.topleft, (room.width * 0.43, room.height))
            self._side = View.of(side.WHOLE, FRect(other.topright, (room.width * 0.57, room.height)))
        if part in _ON_THE_ARCH:
            self._arch = View.of(arch.WHOLE, box(other.center, min(other.size)))
        elif is_wide or part in _ON_THE_FACE:
            self._face = View.of(face.WHOLE if is_wide else face.CLOSE_UP, other)
        else:
            self._side = View.of(side.CLOSE_UP, room)

    def rings(self, pose: Pose) -> list[tuple[Point, float]]:
        """The centre and width of each ring that points out the part, the clearest first."""
        if view := self._arch:
            return [(at, 40 * view.size) for at in arch.spots(view, self._part)]
        if (view := self._face) and self._part in _ON_THE_FACE:
            return [(face.spot(view), 138 * view.size)]
        assert self._side
        return [(side.spot(self._side, self._part, pose), 76 * self._side.size)]

    def draw(
        self, canvas: Canvas, clock: Clock, pose: Pose, *, aim: Pose | None = None, puzzled: bool = False
    ) -> None:
        canvas.panel(self._rect, "#fff6dd", radius=36, lip=8)
        with canvas.clipped(self._room):
            if self._side:
                side.draw(canvas, clock, self._side, pose, aim)
            if self._face:
                face.draw(canvas, self._face, pose, puzzled=puzzled)
            if self._arch:
                arch.draw(canvas, clock, self._arch, pose)

    def point_out(self, canvas: Canvas, clock: Clock, pose: Pose) -> None:
        for at, width in self.rings(pose):
            height = min(width, 0.66 * width + 26)
            for grown, thick, line in ((4, 9, "ink"), (0, 5, "gold")):
                ring = box(at, width + grown, height + grown)
                canvas.panel(ring, "", radius=200, edge=thick, line=line, zoom=1 + 0.05 * clock.wave(0.9))

    def draw_burst(self, canvas: Canvas, share: float) -> None:
        if self._side:
            side.draw_burst(canvas, self._side, share)


def draw_mouth(canvas: Canvas, clock: Clock, rect: FRect, cue: Cue, since_s: float) -> None:
    """Loops the mouth from the cue's start to its aim. With reduced motion it shows each in turn.

    A correction stays at its start until `since_s`, moves once, and never goes back to the error.
    """
    part, fallen = cue.part, 0.0
    if cue.claim:
        risen = clock.since(since_s + _CORRECTED_AT_S, _RISE_S)
        if part in _ON_THE_ARCH and risen < 1:  # the movement is clearer from the side
            part = "middle"
    else:
        loop_s = since_s + max(clock.now_s - since_s, 0) // _LOOP_S * _LOOP_S
        fallen = clock.since(loop_s + _FALL_AT_S, _FALL_S)
        is_still = clock.reduced_motion and cue.start == Pose()
        risen = 1 if is_still else clock.since(loop_s + _RISE_AT_S, _RISE_S) - fallen
    picture, pose = MouthPicture(rect, part), blend(cue.start, cue.aim, risen)
    picture.draw(
        canvas, clock, pose, aim=cue.aim if risen < 0.9 else None, puzzled=bool(cue.claim) and risen < 0.5
    )
    if cue.aim.air == "pop" and fallen:
        picture.draw_burst(canvas, fallen)
    if risen > 0.8 and part == cue.part:
        picture.point_out(canvas, clock, pose)
