"""Shapes that change in every frame, and so are drawn straight onto the window with no cache."""

from functools import cache

import numpy as np
import pygame
from numpy.typing import ArrayLike

from roarbit.play.draw import art
from roarbit.play.draw.canvas import Canvas

_POINTS_A_SPAN = 8


@cache
def _catmull_rom(count: int, closed: bool) -> np.ndarray:
    """The matrix that turns `count` control points into the points of a Catmull-Rom spline."""
    t = np.linspace(0, 1, _POINTS_A_SPAN, endpoint=False)
    basis = np.vander(t, 4) @ np.array([[-1, 3, -3, 1], [2, -5, 4, -1], [-1, 0, 1, 0], [0, 2, 0, 0]]) / 2
    each = np.eye(count)
    spans = [
        basis @ each.take(range(at - 1, at + 3), axis=0, mode="wrap" if closed else "clip")
        for at in range(count - (not closed))
    ]
    return np.vstack(spans if closed else [*spans, each[-1]])


def through(places: ArrayLike, *, closed: bool = False) -> np.ndarray:
    """A smooth curve through `places`, which has the shape (points, 2)."""
    places = np.asarray(places, float)
    return _catmull_rom(len(places), closed) @ places


def _normals(points: np.ndarray) -> np.ndarray:
    along = np.gradient(points, axis=0)
    return along[:, ::-1] * (1, -1) / (np.hypot(*along.T)[:, None] + 1e-9)


def fill(canvas: Canvas, points: np.ndarray, paint: str, *, edge: float = 0) -> None:
    """Fills the outline `points`, which must run clockwise. `edge` is the width of its ink border."""
    if edge:
        outwards = _normals(points) * edge / 2
        fill(canvas, points + outwards, "ink")
        points = points - outwards
    # The polygon has hard edges, so it stays half a pixel inside the smooth line that covers them.
    pixels, inwards = points * canvas.scale + canvas.to_pixel((0, 0)), -_normals(points) / 2
    pygame.draw.polygon(canvas.surface, art.colour(paint), (pixels + inwards * 1.6).round().tolist())
    for inset in (inwards, inwards * 2):
        pygame.draw.aalines(canvas.surface, art.colour(paint), True, (pixels + inset).tolist())


def stroke(canvas: Canvas, points: np.ndarray, paint: str, width: float) -> None:
    aside = _normals(points) * width / 2
    fill(canvas, np.vstack([points + aside, (points - aside)[::-1]]), paint)
    for x, y in points[[0, -1]]:
        canvas.disc((x, y), width / 2, paint)


def band(x: np.ndarray, top: ArrayLike, bottom: ArrayLike) -> np.ndarray:
    """The clockwise outline of what lies between two heights."""
    upper, lower = (np.column_stack(np.broadcast_arrays(x, y)) for y in (top, bottom))
    return np.vstack([upper, lower[::-1]])
