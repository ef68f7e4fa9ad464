"""The how-to picture: a head from the side, whose tongue moves into place, and the lips from the front."""

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import Clock
from roarbit.practice import Cue

# The tongue's outline on mouth/side.svg: a start, then cubic curves for the root, back, tip and underside.
_TONGUES: dict[str, tuple[float, ...]] = {
    "rest": (
        116, 398, 112, 340, 100, 270, 124, 230, 146, 196, 200, 196, 240,
        210, 270, 218, 286, 226, 280, 242, 272, 256, 250, 258, 246, 300,
    ),
    "tip_up": (
        116, 398, 104, 340, 74, 290, 96, 240, 116, 196, 190, 232, 214, 184,
        222, 166, 218, 136, 238, 140, 270, 150, 244, 230, 246, 300,
    ),
    "bunched": (
        116, 398, 104, 340, 76, 296, 98, 250, 120, 210, 140, 134, 190, 132,
        226, 132, 244, 176, 246, 206, 246, 232, 226, 250, 246, 300,
    ),
    "back_up": (
        116, 398, 112, 340, 96, 260, 98, 200, 98, 120, 150, 98, 186, 150,
        214, 196, 282, 222, 280, 244, 274, 258, 250, 260, 246, 300,
    ),
}  # fmt: skip
_FLOOR_OF_MOUTH = " Q200 326 150 338 L146 398Z"
_POINTS_AT = {
    "tip_up": (
        234,
        156,
    ),
    "bunched": (
        188,
        150,
    ),
    "back_up": (
        128,
        140,
    ),
    "root": (
        100,
        280,
    ),
    "lips": (
        334,
        202,
    ),
}
_STEPS = 12
_LOOP_S = 3.0
_SIDE_SIZE = (380, 410)


def draw_mouth(canvas: Canvas, clock: Clock, rect: FRect, cue: Cue, since_s: float, sound: str) -> None:
    pose, part, size = cue.pose, cue.part, rect.width / 400
    loop_start_s = since_s + (clock.now_s - since_s) // _LOOP_S * _LOOP_S
    risen = clock.since(loop_start_s + 0.3, 0.7) - clock.since(loop_start_s + 2.6, 0.4)
    risen = 1 if clock.reduced_motion else round(risen * _STEPS) / _STEPS
    numbers = [f"{a + (b - a) * risen:.0f}" for a, b in zip(_TONGUES["rest"], _TONGUES[pose], strict=True)]
    outline = f"M{' '.join(numbers[:2])} C{' '.join(numbers[2:])}{_FLOOR_OF_MOUTH}"

    canvas.panel(rect, "#e4f6ff", radius=36, lip=8)
    head = box((rect.centerx, rect.top + 196 * size), 330 * size, 330 * size * _SIDE_SIZE[1] / _SIDE_SIZE[0])
    canvas.art("mouth/side", head.center, head.width, tongue=outline)
    lips_at = (rect.right - 96 * size, rect.bottom - 74 * size)
    canvas.art("mouth/front", lips_at, 150 * size)

    x, y = _POINTS_AT.get(part, _POINTS_AT[pose])
    on_head = (head.left + x * head.width / _SIDE_SIZE[0], head.top + y * head.height / _SIDE_SIZE[1])
    places: dict[str, list[Point]] = {
        "sides": [(lips_at[0] + side, lips_at[1]) for side in (-40, 40)],
        "lips": [on_head, lips_at],
    }
    for at in places.get(part, [on_head]) if risen > 0.8 else ():
        canvas.panel(box(at, 62), "", radius=31, edge=7, line="gold", zoom=1 + 0.12 * clock.wave(0.9))
