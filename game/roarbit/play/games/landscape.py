"""The land that passes under Glider, in layers that move faster the nearer they are."""

import math
from typing import Any

from roarbit.play.draw.art import STAGE_WIDTH
from roarbit.play.draw.canvas import Canvas

_LAYERS = (("peaks", 530, 0.12), ("hills", 625, 0.4), ("meadow", 700, 1.0))
"""Each drawing, the height of its middle, and its share of the ship's speed."""
_PAINTS: dict[bool, tuple[dict[str, Any], ...]] = {
    False: ({"paint": "#b9a4f0"}, {"paint": "#58c79a"}, {"paint": "#2fa878"}),
    True: ({"paint": "#6f63bd"}, {"paint": "#3a6f9a"}, {"paint": "#27497a"}),
}
"""The layers' colours, keyed by whether the child is older."""
_CLOUDS = ((120, 150, 0.2), (250, 110, 0.3), (180, 190, 0.45), (370, 130, 0.55))
"""Each cloud's y, its width, and its share of the ship's speed."""
_TILE = 640


def draw_landscape(canvas: Canvas, distance: float, *, older: bool) -> None:
    left, right = canvas.to_stage((0, 0))[0], canvas.to_stage(canvas.size)[0]
    for number, (y, width, share) in enumerate(_CLOUDS):
        x = (530 * number - distance * share) % (STAGE_WIDTH + 400) - 200
        canvas.art("glider/wisp", (x, y), width, alpha=0.3 + share / 2)
    # A tile must be a whole number of pixels wide, or a seam would show between the tiles.
    tile = round(_TILE * canvas.scale) / canvas.scale
    for (name, y, share), paint in zip(_LAYERS, _PAINTS[older], strict=True):
        first = left - round(distance * share % tile * canvas.scale) / canvas.scale + 0.25 / canvas.scale
        for at in range(math.ceil((right - first) / tile)):
            canvas.art(f"glider/{name}", (first + tile * (at + 0.5), y), tile, **paint)
