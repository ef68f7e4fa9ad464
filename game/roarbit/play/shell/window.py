"""The window and its loop."""

import os
import sys
import time

import pygame

from roarbit.errors import UserError
from roarbit.play.draw import art
from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.shell.pointers import Pointers
from roarbit.play.shell.shell import Shell

_FRAMES_A_SECOND = 60
_SMALLEST = (480, 270)
# With Python's default switch interval of 5 ms, the scoring thread could hold up a third of a frame.
SWITCH_INTERVAL_S = 0.0005


class Window:
    def __init__(self) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # Windows ignores `allow_high_dpi`
        try:
            pygame.display.init()
            width, height = pygame.display.get_desktop_sizes()[0]
            scale = min(1, width / art.STAGE_WIDTH, 0.92 * height / art.STAGE_HEIGHT)
            size = (round(art.STAGE_WIDTH * scale), round(art.STAGE_HEIGHT * scale))
            self.native = pygame.Window("Roarbit", size, resizable=True, allow_high_dpi=True)
            self._canvas = Canvas(self.native.get_surface())
        except pygame.error as error:
            raise UserError(f"Roarbit could not open a window ({error}).") from error
        self.native.minimum_size = _SMALLEST
        self.native.set_icon(art.drawing("bits/saucer", 128, {}))
        self._full_screen = False
        self._pointers = Pointers()

    def frame(self, shell: Shell) -> None:
        shell.step(self._events())
        if (shell.preferences.settings.full_screen or bool(shell.child_lock)) != self._full_screen:
            self._full_screen = not self._full_screen
            self.native.set_fullscreen(desktop=True) if self._full_screen else self.native.set_windowed()
        surface = self.native.get_surface()
        if surface.size != self._canvas.size:
            self._canvas = Canvas(surface)
        self._canvas.surface = surface
        shell.draw(self._canvas)
        self.native.flip()

    def _events(self) -> list[pygame.Event]:
        size, now_s = self.native.size, time.monotonic()
        events = (self._pointers.translate(each, size, self._to_stage, now_s) for each in pygame.event.get())
        return [event for event in events if event]

    def _to_stage(self, at: Point) -> Point:
        # On a dense screen the pointer is reported in points, and the surface is in pixels.
        density = self._canvas.size[0] / self.native.size[0]
        return self._canvas.to_stage((at[0] * density, at[1] * density))

    def run(self, shell: Shell) -> None:
        sys.setswitchinterval(SWITCH_INTERVAL_S)
        pace = pygame.Clock()
        try:
            self.frame(shell)
            shell.worker.load_scorer()
            while shell.running:
                self.frame(shell)
                pace.tick(_FRAMES_A_SECOND)
        finally:
            shell.close()
            pygame.quit()
