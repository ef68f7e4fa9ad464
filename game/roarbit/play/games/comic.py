"""A page of a silly story: the child's word, and the gags that were put on it."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from pygame import FRect

from roarbit.audio.speaker import Clip
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.practice import Prompt, picture_file
from roarbit.practice.content.pictures import picture_of
from roarbit.world.comics import WordKind, exclaimed, kind_of
from roarbit_assets import ROOT

PAGE_SIZE = (760, 390)
_ACTOR_AT, GAP_AT = (190, 235), (530, 225)
_BUBBLE = FRect(360, 50, 376, 170)
BLOB = ROOT / "art" / "comic" / "blob.svg"
"""The blob previews a gag, and stands in for a word that has no picture."""
_SWARM = ((-0.5, -0.36), (0.48, -0.4), (0, -0.02), (-0.56, 0.36), (0.54, 0.32))
_WORN = {"tutu": (0.3, 1.15), "mustache": (0.12, 0.7), "eyes": (-0.16, 0.7), "hat": (-0.4, 0.6)}
"""How far below the middle each is worn, and how wide it is, as shares of the wearer's size."""

Picture = Path | bytes


@dataclass(frozen=True)
class GapWord:
    """The word in a page's gap."""

    prompt: Prompt
    picture: Picture | None
    own_voice: Clip | None
    """The child's recording. It is kept only if the try was praised, since it will be heard as a model."""


def picture_or_blob(word: str) -> Path:
    return picture_file(picture_of(word)) or BLOB


def draw_with_gags(
    canvas: Canvas, thing: Picture, gags: Collection[str], at: Point, size: float, zoom: float, sway: float
) -> None:
    size *= 1.5 if "giant" in gags else 1
    if "many" not in gags:
        _draw_one(canvas, thing, gags, at, size, zoom, sway)
    for number, (right, down) in enumerate(_SWARM * ("many" in gags)):
        place = (at[0] + size * right * zoom, at[1] + size * (down + 0.04 * sway * (-1) ** number) * zoom)
        _draw_one(canvas, thing, gags, place, size * 0.5, zoom, sway)
    if "giant" in gags:
        canvas.art("rover/lost", (at[0] - size * 0.52, at[1] + size * 0.4), size * 0.2, zoom=zoom, skin="go")


def _draw_one(
    canvas: Canvas, thing: Picture, gags: Collection[str], at: Point, size: float, zoom: float, sway: float
) -> None:
    x, y = at
    if "wings" in gags:
        y += size * (0.06 * sway - 0.08)
        canvas.art("comic/wings", (x, y - size * 0.12), size * 1.6, zoom=zoom)
    if "legs" in gags:
        y -= size * (0.12 + 0.05 * abs(sway))
        canvas.art("comic/legs", (x, y + size * 0.52), size * 0.75, zoom=zoom, angle=12 * sway)
    canvas.picture(thing, (x, y), size, zoom=zoom)
    for gag, (below, width) in _WORN.items():
        if gag in gags:
            canvas.art(f"comic/{gag}", (x, y + size * below), size * width, zoom=zoom, angle=6 * sway)


def draw_page(
    canvas: Canvas,
    rect: FRect,
    scene: tuple[str, str],
    fill: GapWord | None,
    gags: Collection[str],
    *,
    zoom: float = 1,
    sway: float = 0,
) -> None:
    """A word for a thing is pictured and wears the gags. Any other is in a bubble; the actor wears them."""
    scale, (setting, actor) = rect.width / PAGE_SIZE[0], scene

    def place(at: Point) -> Point:
        return rect.left + at[0] * scale, rect.top + at[1] * scale

    canvas.art(f"comic/{setting}", rect.center, rect.width)
    thing = fill.picture if fill and kind_of(fill.prompt) is WordKind.THING else None
    with canvas.clipped(rect.inflate(-8 * scale, -8 * scale)):
        worn, bounce = ((), 1.0) if thing or not fill else (gags, max(zoom, 0.8))
        draw_with_gags(canvas, picture_or_blob(actor), worn, place(_ACTOR_AT), 200 * scale, bounce, sway)
        if thing:
            draw_with_gags(canvas, thing, gags, place(GAP_AT), 200 * scale, zoom, sway)
        elif fill:
            _draw_bubble(canvas, fill, box(place(_BUBBLE.center), *(side * scale for side in _BUBBLE.size)))
        else:
            canvas.panel(box(place(GAP_AT), 190 * scale), "paper", radius=200, edge=0, alpha=0.6)
            canvas.icon("question", place(GAP_AT), 110 * scale, "calm")


def _draw_bubble(canvas: Canvas, fill: GapWord, rect: FRect) -> None:
    scale = rect.width / _BUBBLE.width
    for right, down, width in ((-34, 150, 20), (-10, 134, 34)):
        canvas.panel(
            box((rect.left + right * scale, rect.top + down * scale), width * scale), "paper", edge=3
        )
    canvas.panel(rect, "paper", radius=50 * scale, edge=4 * scale)
    taken = 140 * scale * bool(fill.picture)
    if fill.picture:
        canvas.picture(fill.picture, (rect.left + 84 * scale, rect.centery), 130 * scale)
    room = (rect.width - taken - 40 * scale, rect.height - 24 * scale)
    canvas.text(exclaimed(fill.prompt), (rect.centerx + taken / 2, rect.centery), 52 * scale, fit=room)
