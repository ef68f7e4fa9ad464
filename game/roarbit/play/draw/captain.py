"""The captain and the ship, as the child has dressed them."""

from pygame import Vector2

from roarbit.play.draw.canvas import Canvas, Point
from roarbit.practice.content.pictures import emoji_file
from roarbit.world.state import Outfit

_WINDOWS = {
    "saucer": (120, 56),
    "rocket": (124, 72),
    "whale": (130, 68),
    "dart": (128, 54),
    "teapot": (120, 72),
}
"""Where the captain's face shows, on each ship's 240 x 160 drawing."""


def draw_captain(canvas: Canvas, outfit: Outfit, at: Point, width: float, zoom: float = 1) -> None:
    """`at` is the centre of the figure, whose height is 1.5 times its `width`."""
    canvas.art("captain/suit", at, width, zoom=zoom, paint=outfit["suit"])
    draw_face(canvas, outfit, (at[0], at[1] - 0.13 * width * zoom), width * 0.6, zoom)
    if outfit["hat"]:
        canvas.picture(
            emoji_file(outfit["hat"]), (at[0], at[1] - 0.6 * width * zoom), width * 0.62, zoom=zoom
        )


def draw_face(canvas: Canvas, outfit: Outfit, at: Point, width: float, zoom: float = 1) -> None:
    canvas.art("captain/face", at, width, zoom=zoom, skin=outfit["skin"])
    canvas.art(f"captain/hair-{outfit['hair']}", at, width, zoom=zoom, paint=outfit["dye"])


def draw_ship(
    canvas: Canvas, outfit: Outfit, at: Point, width: float, zoom: float = 1, *, angle: float = 0
) -> None:
    canvas.art(f"ships/{outfit['ship']}", at, width, zoom=zoom, angle=angle, paint=outfit["paint"])
    x, y = ((Vector2(_WINDOWS[outfit["ship"]]) - (120, 78)) * width / 240 * zoom).rotate(-angle) + at
    draw_face(canvas, outfit, (x, y), width * 0.23, zoom)
