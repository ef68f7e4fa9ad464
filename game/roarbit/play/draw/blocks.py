"""Tower's blocks, and the islands that they stand on."""

from functools import cache
from typing import Any

from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.draw.particles import PARTY_COLOURS
from roarbit.practice import Effort
from roarbit.world.games.physics import Brick, Material

_PAINTS = {Material.WOOD: "#ffc56b", Material.STONE: "#a9abd0"}
_BARE = "#e3c9a8"
_MARGIN = 6
"""The empty border around tower/block.svg, so that a rotated block keeps smooth edges."""
_WINDOW, _WINDOW_GAP = 18, 38


def draw_block(canvas: Canvas, block: Brick, at: Point, *, alpha: float = 1) -> None:
    """A house block is bare after any try, has windows after a nearer one, and is lit after a good one."""
    if block.stuff in (Material.GEM, Material.POPPER):
        canvas.art(f"tower/{block.stuff}", at, block.width, angle=block.degrees)
        return
    tokens = _svg_tokens(block.stuff, block.width, block.height, block.effort, block.fixed, block.paint)
    canvas.art("tower/block", at, block.width + _MARGIN, angle=block.degrees, alpha=alpha, **tokens)


@cache
def _svg_tokens(
    stuff: Material, width: int, height: int, effort: Effort, fixed: bool, paint: int
) -> dict[str, Any]:
    painted = PARTY_COLOURS[paint % len(PARTY_COLOURS)] if effort else _BARE
    count = (width - 16) // _WINDOW_GAP if effort else 0
    lefts = [(width - _WINDOW) / 2 + (at - (count - 1) / 2) * _WINDOW_GAP for at in range(count)]
    sill = height / 2 + 10
    if stuff is Material.STONE:
        grain = " ".join(
            f"M4 {y} H{width - 4} M{width * (0.35, 0.65)[y // 23 % 2]} {y} v-20"
            for y in range(23, height + 2, 23)
        )
    elif effort:
        grain = ""
    elif width >= height:
        grain = (
            f"M{width * 0.2} {height * 0.62} h{width * 0.35} M{width * 0.65} {height * 0.5} h{width * 0.15}"
        )
    else:
        grain = f"M{width * 0.6} {height * 0.25} v{height * 0.4}"
    corners = [(x, y) for x in (10, width - 10) for y in (10, height - 10)] if fixed else []
    return {
        "w": str(width + _MARGIN),
        "h": str(height + _MARGIN),
        "inner_w": str(width - 4),
        "inner_h": str(height - 4),
        "paint": _PAINTS.get(stuff, painted),
        "glass": "#fff6b0" if effort is Effort.GOOD else "glass",
        "shine": f"M9 8 h{width * 0.4}",
        "grain": grain,
        "windows": " ".join(f"M{x} {sill} v-10 a9 9 0 0 1 {_WINDOW} 0 v10Z" for x in lefts),
        "rivets": " ".join(f"M{x} {y} h0.1" for x, y in corners),
    }


def draw_island(canvas: Canvas, top: Point, width: int) -> None:
    """`top` is the middle of the island's grass."""
    peaks = [
        (0.04, 24),
        (0.12, 70),
        (0.24, 62),
        (0.36, 112),
        (0.5, 144),
        (0.62, 96),
        (0.76, 104),
        (0.88, 58),
        (0.96, 24),
    ]
    canvas.art(
        "tower/island",
        (top[0], top[1] + 73),
        width,
        w=str(width),
        inner_w=str(width - 6),
        shine=str(width * 0.3),
        turf="#4fbf8a",
        rock="M" + " L".join(f"{share * width} {y}" for share, y in peaks) + "Z",
        facets=" ".join(f"M{share * width} {y} L{(share + 0.04) * width} 30" for share, y in peaks[2:-1:2]),
    )
