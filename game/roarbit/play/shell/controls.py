"""Buttons, and the one owner of focus. A scene lists its buttons afresh for each frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect, Vector2

from roarbit.play.draw.canvas import Canvas, Point, box

_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_PRESS_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
_TAP_MARGIN = 10
"""A tap this far outside a button still presses it, because small fingers miss."""


@dataclass(frozen=True)
class Button:
    name: str
    rect: FRect
    press: Callable[[], object]
    icon: str = ""
    label: str = ""
    fill: str = ""
    """The button's colour. Empty if the scene draws the button itself."""
    keys: tuple[int, ...] = ()
    radius: float = 200
    first: bool = False
    """Whether the button starts with the keyboard's focus."""


def round_button(
    icon: str,
    at: Point,
    press: Callable[[], object],
    *,
    fill: str = "mist",
    size: float = 84,
    key: int | None = None,
    first: bool = False,
) -> Button:
    return Button(icon, box(at, size), press, icon=icon, fill=fill, keys=(key,) if key else (), first=first)


def back_button(press: Callable[[], object], icon: str = "back") -> Button:
    return round_button(icon, (62, 60), press, key=pygame.K_ESCAPE)


def labelled(
    label: str,
    rect: FRect,
    press: Callable[[], object],
    *,
    icon: str = "",
    fill: str = "mist",
    first: bool = False,
) -> Button:
    return Button(label, rect, press, icon=icon, label=label, fill=fill, radius=22, first=first)


def option(name: str, label: str, rect: FRect, press: Callable[[], object], *, chosen: bool) -> Button:
    """One of several answers. The chosen one has a tick as well as a colour."""
    return Button(
        name, rect, press, icon="check" * chosen, label=label, fill="gold" if chosen else "paper", radius=22
    )


class Controls:
    def __init__(self) -> None:
        self.keyboard_in_use = False
        self._focus = ""
        self._pointer: Point = (-100, -100)

    def focus(self, name: str) -> None:
        self._focus = name

    def focused(self, buttons: Sequence[Button]) -> Button | None:
        named = [button for button in buttons if button.name == self._focus]
        return next(iter(named or [button for button in buttons if button.first] or buttons), None)

    def pressed_by(self, event: pygame.Event, buttons: Sequence[Button]) -> Button | None:
        """The button that `event` presses, if any. Also tracks the pointer (in stage units) and focus."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointer = event.pos
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self.keyboard_in_use = False
            return self._pointed_at(buttons)
        if event.type != pygame.KEYDOWN or not (focused := self.focused(buttons)):
            return None
        if shortcut := next((button for button in buttons if event.key in button.keys), None):
            return shortcut
        if event.key == pygame.K_TAB:
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            self._move_to(buttons[(buttons.index(focused) + step) % len(buttons)])
        elif event.key in _ARROWS:
            self._move_to(_neighbour(focused, Vector2(_ARROWS[event.key]), buttons))
        return focused if event.key in _PRESS_KEYS else None

    def draw(self, canvas: Canvas, buttons: Sequence[Button]) -> None:
        pointed_at = self._pointed_at(buttons)
        for button in buttons:
            if button.fill:
                _draw_button(canvas, button, lifted=button is pointed_at)
        if self.keyboard_in_use and (focused := self.focused(buttons)):
            for grown, edge, line in ((24, 11, "ink"), (19, 6, "gold")):
                canvas.panel(
                    focused.rect.inflate(grown, grown), "", radius=focused.radius + 8, edge=edge, line=line
                )

    def _move_to(self, button: Button) -> None:
        self._focus, self.keyboard_in_use = button.name, True

    def _pointed_at(self, buttons: Sequence[Button]) -> Button | None:
        near = [
            button
            for button in buttons
            if button.rect.inflate(2 * _TAP_MARGIN, 2 * _TAP_MARGIN).collidepoint(self._pointer)
        ]
        return max(near, key=lambda button: button.rect.collidepoint(self._pointer), default=None)


def _neighbour(start: Button, way: Vector2, buttons: Sequence[Button]) -> Button:
    def offset(button: Button) -> Vector2:
        return Vector2(button.rect.center) - start.rect.center

    ahead = [button for button in buttons if offset(button).dot(way) > 1]
    return min(
        ahead, key=lambda button: offset(button).dot(way) + 2 * abs(offset(button).cross(way)), default=start
    )


def _draw_button(canvas: Canvas, button: Button, *, lifted: bool) -> None:
    rect = button.rect.move(0, -3 * lifted)
    lip = min(9, rect.height / 10)
    canvas.panel(rect, button.fill, radius=button.radius, edge=4 if button.label else 5, lip=lip)
    x, y = rect.centerx, rect.centery - lip / 2
    if not button.label:
        if button.icon:
            canvas.icon(button.icon, (x, y), rect.height * 0.62)
        return
    icon_width = min(40, rect.height * 0.5) if button.icon else 0
    fit = (rect.width - 28 - icon_width, rect.height - 14)
    written = canvas.text(button.label, (x + icon_width * 0.6, y), min(32, rect.height * 0.42), fit=fit)
    if button.icon:
        canvas.icon(button.icon, (written.left - icon_width * 0.65, y), icon_width)
