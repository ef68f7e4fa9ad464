"""A comic's panels: the child's words, and the jokes that were chosen for them."""

from dataclasses import dataclass
from pathlib import Path

from pygame import FRect

from roarbit.audio.speaker import Clip
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.practice import Prompt, picture_file
from roarbit.practice.content.pictures import picture_of
from roarbit.world.games.silly_story import GAGS, GUESTS
from roarbit_assets import ROOT

PANEL_SIZE = (760, 390)
PLACES = ((322, 240), (672, 272), (512, 222))
"""Where the joke of each step stands in a panel."""
_SIZES = (150, 170, 196)
_BUBBLES = (FRect(18, 16, 400, 84), FRect(456, 16, 286, 84))
_BLOB = ROOT / "art" / "comic" / "blob.svg"
"""Stands in for a prompt that has no picture."""
_SWARM = ((0, 0), (-0.45, -0.3), (0.42, -0.36), (0.5, 0.2), (-0.5, 0.24), (0, -0.58), (0.03, 0.52))
_MOST_BANG_LETTERS = 14

Picture = Path | bytes


@dataclass(frozen=True)
class Fill:
    """What one try put into the comic."""

    joke: str
    prompt: Prompt
    picture: Picture | None
    own_voice: Clip | None
    """Kept only if the try was praised, since it will be heard as a model."""


def pictured(word: str) -> Path:
    return picture_file(picture_of(word)) or _BLOB


def draw_joke(
    canvas: Canvas,
    joke: str,
    at: Point,
    size: float,
    *,
    thing: Picture | None = None,
    zoom: float = 1,
    sway: float = 0,
) -> None:
    if joke in GAGS:
        _draw_gag(canvas, joke, thing or _BLOB, at, size, zoom, sway)
    else:
        hop = size * 0.05 * abs(sway) * (joke in GUESTS)
        canvas.art(f"comic/{joke}", (at[0], at[1] - hop), size, zoom=zoom)


def _draw_gag(
    canvas: Canvas, gag: str, thing: Picture, at: Point, size: float, zoom: float, sway: float
) -> None:
    x, y = at
    if gag == "many":
        for number, (right, down) in enumerate(_SWARM):
            hop = 0.05 * sway * (-1) ** number
            canvas.picture(
                thing, (x + size * right * zoom, y + size * (down + hop) * zoom), size * 0.5, zoom=zoom
            )
        return
    if gag == "giant":
        canvas.picture(thing, (x, y - size * 0.04), size * 1.6, zoom=zoom)
        canvas.art("rover/lost", (x - size * 0.66, y + size * 0.58), size * 0.3, zoom=zoom, skin="go")
        return
    if gag == "wings":
        y += size * (0.08 * sway - 0.1)
        canvas.art("comic/wings", (x, y - size * 0.16), size * 1.7, zoom=zoom)
    elif gag == "legs":
        y -= size * (0.16 + 0.06 * abs(sway))
        canvas.art("comic/legs", (x, y + size * 0.54), size * 0.8, zoom=zoom, angle=12 * sway)
    canvas.picture(thing, (x, y), size, zoom=zoom)
    if gag == "eyes":
        canvas.art("comic/eyes", (x, y - size * 0.14), size * 0.74, zoom=zoom, angle=10 * sway)
    elif gag == "hat":
        canvas.art("comic/hat", (x, y - size * 0.26), size * 0.68, zoom=zoom)


def draw_panel(
    canvas: Canvas,
    rect: FRect,
    scene: list[str],
    fills: list[tuple[Fill | None, float]],
    *,
    sway: float = 0,
) -> None:
    """`scene` is a setting and a speaker. Each step's fill comes with its zoom, and is not shown at 0."""
    scale = rect.width / PANEL_SIZE[0]

    def place(at: Point) -> Point:
        return rect.left + at[0] * scale, rect.top + at[1] * scale

    def bubble(shape: FRect, tail_x: float, fill: Fill | None, *, small: Picture | None) -> None:
        words = box(place(shape.center), shape.width * scale, shape.height * scale)
        canvas.panel(words, "paper", radius=36 * scale, edge=4 * scale)
        canvas.art("comic/tail", place((tail_x, shape.bottom + 28)), 48 * scale)
        if small:
            canvas.picture(small, (words.left + 48 * scale, words.centery), 70 * scale)
            words = FRect(words.left + 70 * scale, words.top, words.width - 70 * scale, words.height)
        fit = (words.width - 34 * scale, words.height - 12 * scale)
        canvas.text(_exclaimed(fill.prompt) if fill else "?", words.center, 46 * scale, fit=fit)

    setting, speaker = scene
    canvas.art(f"comic/{setting}", rect.center, rect.width)
    canvas.picture(pictured(speaker), place((116, 270 + 3 * sway)), 210 * scale)
    for step, (fill, zoom) in enumerate(fills):
        shown = fill if zoom else None
        if not step:
            bubble(_BUBBLES[0], 116, shown, small=None)
        if not shown:
            continue
        at = place(PLACES[step])
        draw_joke(canvas, shown.joke, at, _SIZES[step] * scale, thing=shown.picture, zoom=zoom, sway=sway)
        if step == 1:
            bubble(_BUBBLES[1], 672, shown, small=shown.picture)
        elif step == 2:
            _draw_bang_words(canvas, shown, at, scale, zoom)


def _exclaimed(prompt: Prompt) -> str:
    return prompt.text[0].upper() + prompt.text[1:].rstrip(".!") + "!" * (not prompt.text.endswith("?"))


def _draw_bang_words(canvas: Canvas, fill: Fill, at: Point, scale: float, zoom: float) -> None:
    """A word is lettered across the burst. A sentence is too long for that, and goes under it."""
    x, y = at
    if fill.picture:
        canvas.picture(fill.picture, (x, y - 18 * scale), 84 * scale, zoom=zoom)
    if len(fill.prompt.text) > _MOST_BANG_LETTERS:
        fit = (230 * scale, 62 * scale)
        canvas.text(fill.prompt.text, (x - 20 * scale, y + 118 * scale), 24 * scale, fit=fit, plate="paper")
    else:
        words, at = _exclaimed(fill.prompt).upper(), (x, y + 42 * scale * bool(fill.picture))
        canvas.text(words, at, 46 * scale, "paper", fit=(200 * scale, 64 * scale), outline=True, zoom=zoom)
