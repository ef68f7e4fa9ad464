"""The tongue against the upper teeth, which shows its sides and its groove."""

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.draw.curves import fill, stroke, through
from roarbit.play.draw.motion import Clock
from roarbit.play.draw.mouth.view import GROOVE, TONGUE, View, stream
from roarbit_scoring.phonetics.mouth import Pose

WHOLE = FRect(-76, -80, 152, 146)


def spots(view: View, part: str) -> list[Point]:
    return [view.at(-37, 24), view.at(37, 24)] if part == "sides" else [view.at(0, -8)]


def draw(canvas: Canvas, clock: Clock, view: View, pose: Pose) -> None:
    half, front = 21 + 18 * pose.sides, -33 + (292 - pose.tip[0]) * 0.5
    canvas.art("mouth/arch", view.origin, 140 * view.size)
    left = [(-half, 52), (-half, 24), (-half * 0.72, (front + 8) / 2 - 4), (-12, front + 3)]
    fill(canvas, view(through([*left, *((-x, y) for x, y in reversed(left))])), TONGUE, edge=2 * view.size)
    groove = [(0, 44), (0, front + 16 - 9 * pose.groove)]
    stroke(canvas, view(groove), GROOVE, (1.5 + 10 * pose.groove) * view.size)
    for side in (-1, 1) if pose.sides > 0.85 else ():
        stroke(canvas, view([(side * 39, 44), (side * 37, 12)]), "gold", 5 * view.size)
    ways = {"sides": (-1, 1), "flow": (0,), "hiss": (0,)}.get(pose.air, ())
    for side in ways:
        path = view(through([(29 * side, 50), (30 * side, 6), (44 * side, -30), (58 * side, -72)]))
        for x, y in stream(path, clock, 7):
            canvas.disc((x, y), 3 * view.size, "info")
