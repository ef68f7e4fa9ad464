"""Draws in stage units onto a window of any size, and caches what it has rendered."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame
from pygame import FRect, Surface

from roarbit.play.draw import art
from roarbit.play.draw.art import STAGE_HEIGHT, STAGE_WIDTH

Point = tuple[float, float]
_VEIL_ROWS = 64
_CACHE_SCREENS = 3.5
"""The cache of rendered pieces holds at most this many windows' worth of pixels."""


def box(centre: Point, width: float, height: float | None = None) -> FRect:
    rect = FRect(0, 0, width, height or width)
    rect.center = centre
    return rect


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.size = surface.size
        self.scale = min(self.size[0] / STAGE_WIDTH, self.size[1] / STAGE_HEIGHT)
        self._origin = (
            (self.size[0] - STAGE_WIDTH * self.scale) / 2,
            (self.size[1] - STAGE_HEIGHT * self.scale) / 2,
        )
        self._cache: OrderedDict[Hashable, Surface] = OrderedDict()
        self._cache_pixels = 0

    def to_stage(self, pixel: Point) -> Point:
        return (pixel[0] - self._origin[0]) / self.scale, (pixel[1] - self._origin[1]) / self.scale

    def to_pixel(self, at: Point) -> Point:
        return self._origin[0] + at[0] * self.scale, self._origin[1] + at[1] * self.scale

    def backdrop(self, name: str) -> None:
        self.surface.blit(self._cached(name, lambda: art.backdrop(name, self.size, self._origin, self.scale)))

    def veil(self, strength: float) -> None:
        """Darkens everything drawn so far."""

        def make() -> Surface:
            veil = Surface((self.size[0], _VEIL_ROWS))
            veil.fill(art.colour("night"))
            return veil

        if strength > 0.01:
            strip = self._cached("veil", make)
            strip.set_alpha(round(min(1, strength) * 255))
            self.surface.fblits((strip, (0, y)) for y in range(0, self.size[1], _VEIL_ROWS))

    def art(
        self,
        name: str,
        at: Point,
        width: float,
        *,
        angle: float = 0,
        zoom: float = 1,
        alpha: float = 1,
        mirrored: bool = False,
        squash: float = 0,
        **tokens: str,
    ) -> None:
        """Draws an SVG centred on `at`. `angle` is anticlockwise. `zoom` scales without rendering again.

        A `squash` of 0.1 makes it a tenth wider and flatter; under 0 it is stretched.
        """
        pixels = self._pixels(width)
        key = (name, pixels, *tokens.values())
        upright = self._cached(key, lambda: art.drawing(name, pixels, tokens))
        if mirrored:
            key, facing = (*key, "mirrored"), upright
            upright = self._cached(key, lambda: pygame.transform.flip(facing, True, False))
        degrees = round(angle / 2) * 2 % 360
        turned = (
            self._cached((key, degrees), lambda: pygame.transform.rotozoom(upright, degrees, 1))
            if degrees
            else upright
        )
        if abs(squash) > 0.01:
            turned = pygame.transform.smoothscale_by(turned, (1 + squash, 1 - squash))
        self._blit(turned, at, zoom, alpha)

    def icon(
        self, name: str, at: Point, width: float, ink: str = "ink", *, zoom: float = 1, alpha: float = 1
    ) -> None:
        self.art(f"icons/{name}", at, width, zoom=zoom, alpha=alpha, ink=ink)

    def picture(
        self, source: Path | bytes, at: Point, side: float, *, zoom: float = 1, alpha: float = 1
    ) -> None:
        pixels = self._pixels(side)
        self._blit(self._cached((source, pixels), lambda: art.picture(source, pixels)), at, zoom, alpha)

    def panel(
        self,
        rect: FRect,
        fill: str,
        *,
        radius: float = 28,
        edge: float = 5,
        line: str = "ink",
        lip: float = 0,
        zoom: float = 1,
        alpha: float = 1,
    ) -> None:
        """An empty `fill` draws only the outline."""
        scale = self.scale
        shape = (
            self._pixels(rect.width),
            self._pixels(rect.height),
            radius * scale,
            fill,
            edge * scale,
            line,
            lip * scale,
        )
        self._blit(self._cached(shape, lambda: art.panel(*shape)), rect.center, zoom, alpha)

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        ink: str = "ink",
        *,
        fit: Point = (1200, 680),
        bold: bool = True,
        left: bool = False,
        outline: bool = False,
        marks: str = "",
        zoom: float = 1,
        alpha: float = 1,
        plate: str = "",
    ) -> FRect:
        """`at` is the centre or, with `left`, the top left corner. `plate` is a background colour."""
        room = (fit[0] * self.scale, fit[1] * self.scale)
        lettering = self._cached(
            (text, size, fit, ink, bold, left, outline, marks),
            lambda: art.lettering(
                text, size * self.scale, room, ink, bold=bold, left=left, outline=outline, marks=marks
            ),
        )
        rect = box(at, lettering.width / self.scale, lettering.height / self.scale)
        if left:
            rect.topleft = at
        if plate:
            self.panel(rect.inflate(size * 1.4, size * 0.5), plate, edge=0, alpha=0.8 * alpha)
        self._blit(lettering, rect.center, zoom, alpha)
        return rect

    def disc(self, at: Point, radius: float, fill: str) -> None:
        pygame.draw.aacircle(self.surface, art.colour(fill), self.to_pixel(at), self._pixels(radius))

    def ring(self, at: Point, radius: float, thickness: float, ink: str) -> None:
        pygame.draw.circle(
            self.surface, art.colour(ink), self.to_pixel(at), self._pixels(radius), self._pixels(thickness)
        )

    def line(self, start: Point, end: Point, thickness: float, ink: str) -> None:
        pygame.draw.aaline(
            self.surface, art.colour(ink), self.to_pixel(start), self.to_pixel(end), self._pixels(thickness)
        )

    def dots(self, start: Point, end: Point, fill: str, *, gap: float = 20, radius: float = 3) -> None:
        count = max(1, round(pygame.Vector2(start).distance_to(end) / gap))
        for step in range(1, count):
            self.disc(between(start, end, step / count), radius, fill)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        self.surface.set_clip(
            (*self.to_pixel(rect.topleft), rect.width * self.scale, rect.height * self.scale)
        )
        try:
            yield
        finally:
            self.surface.set_clip(None)

    def _pixels(self, length: float) -> int:
        return max(2, round(length * self.scale))

    def _blit(self, piece: Surface, at: Point, zoom: float = 1, alpha: float = 1) -> None:
        if zoom <= 0.02 or alpha <= 0.01:
            return
        if abs(zoom - 1) > 0.004:
            piece = pygame.transform.smoothscale_by(piece, zoom)
        piece.set_alpha(round(min(1, alpha) * 255))
        x, y = self.to_pixel(at)
        self.surface.blit(piece, (round(x - piece.width / 2), round(y - piece.height / 2)))

    def _cached(self, key: Hashable, render: Callable[[], Surface]) -> Surface:
        if key in self._cache:
            self._cache.move_to_end(key)
            return self._cache[key]
        piece = self._cache[key] = render()
        self._cache_pixels += piece.width * piece.height
        while self._cache_pixels > _CACHE_SCREENS * self.size[0] * self.size[1] and len(self._cache) > 1:
            _, oldest = self._cache.popitem(last=False)
            self._cache_pixels -= oldest.width * oldest.height
        return piece


def between(start: Point, end: Point, share: float, *, arc: float = 0) -> Point:
    """The point `share` of the way from `start` to `end`, on a path that arches `arc` above the line."""
    return (
        start[0] + (end[0] - start[0]) * share,
        start[1] + (end[1] - start[1]) * share - arc * 4 * share * (1 - share),
    )
