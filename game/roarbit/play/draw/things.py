"""What a child owns, as it stands on the home planet."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from roarbit.play.draw import art
from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.draw.particles import PARTY_COLOURS
from roarbit.practice import Prompt
from roarbit.practice.content.pictures import emoji_file
from roarbit.turns.player import Player
from roarbit.world.home import Thing
from roarbit.world.state import Block
from roarbit.world.toys import Toy

_ROBOT_PARTS = (
    "leg-left",
    "leg-right",
    "arm-left",
    "arm-right",
    "ears",
    "antenna",
    "body",
    "head",
    "heart",
    "face",
)
_FLOWERS = ("round", "star", "bell")
_PLINTH = (100, 144)
"""The room for blocks in the drawing of a tower."""


def treasure_file(number: int) -> Path:
    return emoji_file(" ".join(art.data("treasures").values()).split()[number])


class ThingPose(NamedTuple):
    is_busy: bool = False
    right: float = 0
    up: float = 0
    angle: float = 0
    grown: float = 1


_AT_REST = ThingPose()


def draw_thing(
    canvas: Canvas,
    player: Player,
    thing: Thing,
    at: Point,
    side: float,
    zoom: float = 1,
    pose: ThingPose = _AT_REST,
) -> None:
    """A `zoom` of 0 renders nothing, so things that pop up in turn spread their cost over frames."""
    what, zoom = thing.what, zoom * pose.grown
    at = x, y = at[0] + pose.right, at[1] - pose.up - side * (pose.grown - 1) / 2
    if not zoom:
        return
    if isinstance(what, int):
        canvas.picture(treasure_file(what), at, side, zoom=zoom)
    elif isinstance(what, Prompt):
        if picture := player.picture(what):
            canvas.picture(picture, at, side, zoom=zoom)
    elif isinstance(what, Toy):
        busy, resting = ("inline", "none") if pose.is_busy else ("none", "inline")
        at = (x, y - side * 0.1)
        canvas.art(
            f"toys/{what.name}", at, side * 1.15, zoom=zoom, angle=pose.angle, busy=busy, resting=resting
        )
    elif what.built == "robot":
        for part in _ROBOT_PARTS:
            paint = _paint(thing.seed + ("-" in part) * (thing.seed // 7))
            canvas.art(f"props/robot-{part}", (x, y - side * 0.12), side * 0.9, zoom=zoom, paint=paint)
    elif what.built == "garden":
        for step, (across, tall) in enumerate(((0, 0.8), (-0.3, 0.52), (0.3, 0.6))):
            stem, ground = x + across * side * zoom, y + 0.42 * side * zoom
            flower, top = _FLOWERS[(thing.seed // 7 + step) % len(_FLOWERS)], ground - tall * side * zoom
            canvas.art("props/stem", (stem, (ground + top) / 2), tall * side / 2.2, zoom=zoom)
            canvas.art(
                f"props/flower-{flower}", (stem, top), side * 0.46, zoom=zoom, paint=_paint(thing.seed + step)
            )
    else:
        at, blocks = (x, y - side * 0.12), _blocks_svg(what.blocks)
        canvas.art("home/tower", at, side * 0.85, zoom=zoom, angle=pose.angle, blocks=blocks)


def _paint(number: int) -> str:
    return PARTY_COLOURS[number % len(PARTY_COLOURS)]


@lru_cache(64)
def _blocks_svg(blocks: tuple[Block, ...]) -> str:
    """The blocks as SVG, fitted onto the plinth."""
    if not blocks:
        return ""
    left, right = min(x - w / 2 for x, _, w, _, _ in blocks), max(x + w / 2 for x, _, w, _, _ in blocks)
    low, high = min(y - h / 2 for _, y, _, h, _ in blocks), max(y + h / 2 for _, y, _, h, _ in blocks)
    scale = min(_PLINTH[0] / max(right - left, 0.01), _PLINTH[1] / max(high - low, 0.01))
    shapes = []
    for at, (x, y, width, height, turn) in enumerate(blocks):
        place = f"translate({60 + (x - (left + right) / 2) * scale:.1f} {148 - (y - low) * scale:.1f})"
        wide, tall = width * scale, height * scale
        shapes.append(
            f'<rect transform="{place} rotate({-turn:.0f})" x="{-wide / 2:.1f}" y="{-tall / 2:.1f}" '
            f'width="{wide:.1f}" height="{tall:.1f}" rx="2" fill="{_paint(at)}"/>'
        )
    return "".join(shapes)
