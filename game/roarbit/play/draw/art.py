"""Turns the files in `art/`, pictures and text into pixels. Nothing is cached here but file text."""

import io
import math
import re
import tomllib
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

import pygame
import pygame.freetype

from roarbit.play.draw.fonts import font_for
from roarbit_assets import ROOT

STAGE_WIDTH, STAGE_HEIGHT = 1280, 720
LINE_HEIGHT = 1.22


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / "art" / f"{name}.toml").read_text(encoding="utf-8"))


def colour(role: str) -> str:
    """The colour of a role in `colours.toml`. A `#rrggbb` value is returned as it is."""
    return role if role.startswith("#") else data("colours")[role]


@cache
def _svg(name: str) -> str:
    return (ROOT / "art" / f"{name}.svg").read_text(encoding="utf-8")


def _render(svg: str, width: int, height: int) -> pygame.Surface:
    return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (width, height)).convert_alpha()


def drawing(name: str, width: int, tokens: dict[str, str]) -> pygame.Surface:
    """`tokens` fill the file's `$placeholders`: colours by role, or anything else as it is."""
    filled = {key: data("colours").get(value, value) for key, value in tokens.items()}
    return _render(Template(_svg(name)).substitute(filled), width, width * 4)


def backdrop(name: str, size: tuple[int, int], origin: tuple[float, float], scale: float) -> pygame.Surface:
    """Backdrops run on past the stage, to fill a window of any shape."""
    inside = _svg(f"backdrops/{name}").partition(">")[2].removesuffix("</svg>\n")
    svg = (
        f'<svg width="{size[0]}" height="{size[1]}">'
        f'<g transform="translate({origin[0]} {origin[1]}) scale({scale})">{inside}</g></svg>'
    )
    surface = pygame.Surface(size)
    surface.fill(colour("night"))
    surface.blit(_render(svg, *size))
    return surface


def _recoloured(svg: str) -> str:
    """Maps OpenMoji's palette to the game's, so that a word's picture matches the aliens."""
    ours = data("pictures")
    inked = svg.replace("<svg ", '<svg fill="#000" ', 1)
    return re.sub(r"#\w+", lambda found: ours.get(found[0][1:].lower(), found[0]), inked)


def picture(source: Path | bytes, side: int) -> pygame.Surface:
    """An SVG file, or the bytes of a therapist's PNG, fitted into a square."""
    if isinstance(source, Path):
        return _render(_recoloured(source.read_text(encoding="utf-8")), side, side)
    image = pygame.image.load(io.BytesIO(source)).convert_alpha()
    zoom = side / max(image.size)
    return pygame.transform.smoothscale(image, [max(1, round(length * zoom)) for length in image.size])


def panel(
    width: int, height: int, radius: float, fill: str, edge: float, line: str, lip: float
) -> pygame.Surface:
    """A rounded box inside its outline. A `lip` gives it the thickness of a toy button."""
    radius = min(radius, (min(width, height) - edge) / 2)

    def box(inset_below: float, paint: str) -> str:
        tall = max(0.0, height - edge - inset_below)
        corner = f'x="{edge / 2}" y="{edge / 2}" rx="{radius}"'
        return f'<rect {corner} width="{width - edge}" height="{tall}" {paint}/>'

    face = f'fill="{colour(fill)}"' if fill else 'fill="none"'
    shapes = box(0, face)
    if lip:
        shapes += box(0, f'fill="{colour("ink")}" opacity="0.22"') + box(lip, face)
    if edge:
        shapes += box(0, f'fill="none" stroke="{colour(line)}" stroke-width="{edge}"')
    return _render(f'<svg width="{width}" height="{height}">{shapes}</svg>', width, height)


def _text_width(text: str, size: float, bold: bool) -> float:
    return sum(glyph[4] if glyph else size * 0.6 for glyph in font_for(text, bold).get_metrics(text, size))


def _wrap(text: str, size: float, bold: bool, width: float) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and _text_width(f"{line} {word}", size, bold) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines.append(line)
    return lines


def lettering(
    text: str,
    size: float,
    box: tuple[float, float],
    ink: str,
    *,
    bold: bool,
    left: bool,
    outline: bool,
    marks: str,
) -> pygame.Surface:
    """Renders text, wrapped and shrunk to fit `box`. Matches of the regex `marks` are highlighted."""
    while True:
        lines = _wrap(text, size, bold, box[0])
        widths = [_text_width(line, size, bold) for line in lines]
        if size <= 6 or (max(widths) <= box[0] and len(lines) * size * LINE_HEIGHT <= box[1]):
            break
        size *= 0.9
    rim = math.ceil(size * 0.09) if outline else 0
    surface = pygame.Surface(
        (max(widths) + 2 * rim + 2, len(lines) * size * LINE_HEIGHT + 2 * rim), pygame.SRCALPHA
    )
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x = rim + (0 if left else (max(widths) - width) / 2)
        y = rim + size * (row * LINE_HEIGHT + 0.95)
        for index, run in enumerate(re.split(f"({marks})", line, flags=re.IGNORECASE) if marks else [line]):
            if run:
                font_for(run, bold).render_to(
                    surface, (round(x), round(y)), run, colour("accent" if index % 2 else ink), size=size
                )
            x += _text_width(run, size, bold)
    return _outlined(surface, rim) if outline else surface


def _outlined(surface: pygame.Surface, rim: int) -> pygame.Surface:
    shade = surface.copy()
    shade.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    shade.fill(colour("ink"), special_flags=pygame.BLEND_RGB_ADD)
    outlined = pygame.Surface(surface.size, pygame.SRCALPHA)
    for degrees in range(0, 360, 20):
        offset = pygame.Vector2(rim, 0).rotate(degrees)
        outlined.blit(shade, (round(offset.x), round(offset.y)))
    outlined.blit(surface)
    return outlined
