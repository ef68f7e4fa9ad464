"""A child's badge: a picture that identifies a child who cannot read their name."""

from roarbit.play.draw import art
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.particles import PARTY_COLOURS
from roarbit.practice.content.pictures import emoji_file


def draw_badge(canvas: Canvas, number: int, at: Point, width: float) -> None:
    pictures = art.data("badges")["pictures"].split()
    canvas.panel(box(at, width), PARTY_COLOURS[number % len(PARTY_COLOURS)], radius=200, edge=width / 30)
    canvas.picture(emoji_file(pictures[number % len(pictures)]), at, width * 0.8)
