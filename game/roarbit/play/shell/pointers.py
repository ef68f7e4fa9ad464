"""The mouse and every finger, as one stream of pointer events in stage units."""

import math
from collections.abc import Callable

import pygame

from roarbit.play.draw.canvas import Point

_AS_MOUSE = {
    pygame.FINGERDOWN: pygame.MOUSEBUTTONDOWN,
    pygame.FINGERMOTION: pygame.MOUSEMOTION,
    pygame.FINGERUP: pygame.MOUSEBUTTONUP,
}
_SAME_TOUCH_S, _SAME_TOUCH_WITHIN = 0.1, 30


def pointer_of(event: pygame.Event) -> int | None:
    """Which finger a pointer event came from; None for the mouse."""
    return event.dict.get("finger")


class Pointers:
    """SDL emulates the mouse with the first finger only, so a resting finger would block the others."""

    def __init__(self) -> None:
        self._last_press: tuple[Point, float] = (0, 0), -math.inf

    def translate(
        self, event: pygame.Event, window_size: Point, to_stage: Callable[[Point], Point], now_s: float
    ) -> pygame.Event | None:
        """Returns None for a duplicate of a touch that has already been passed on."""
        if event.type in _AS_MOUSE:
            at = to_stage((event.x * window_size[0], event.y * window_size[1]))
            event = pygame.Event(_AS_MOUSE[event.type], pos=at, button=1, finger=event.finger_id)
        elif event.type not in _AS_MOUSE.values():
            return event
        elif event.dict.get("touch"):
            return None
        else:
            event = pygame.Event(event.type, event.dict | {"pos": to_stage(event.pos)})
        if event.type == pygame.MOUSEBUTTONDOWN:
            at, at_s = self._last_press
            if now_s - at_s < _SAME_TOUCH_S and math.dist(at, event.pos) < _SAME_TOUCH_WITHIN:
                return None
            self._last_press = event.pos, now_s
        return event
