"""The window and its loop."""

import os
import sys

import pygame

from roarbit.errors import UserError
from roarbit.play.draw import art
from roarbit.play.draw.canvas import Canvas
from roarbit.play.shell.shell import Shell

_FRAMES_A_SECOND = 60
_SMALLEST = (480, 270)
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
# Python's own 5 ms would let the scoring thread take a third of a frame at each of its turns.
THREAD_TURN_S = 0.0005


class Window:
    def __init__(self) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # there, `allow_high_dpi` does nothing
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

    def frame(self, shell: Shell) -> None:
        shell.step([self._on_stage(event) for event in pygame.event.get()])
        if (shell.preferences.settings.full_screen or bool(shell.keeper)) != self._full_screen:
            self._full_screen = not self._full_screen
            self.native.set_fullscreen(desktop=True) if self._full_screen else self.native.set_windowed()
        surface = self.native.get_surface()
        if surface.size != self._canvas.size:
            self._canvas = Canvas(surface)
        self._canvas.surface = surface
        shell.draw(self._canvas)
        self.native.flip()

    def _on_stage(self, event: pygame.Event) -> pygame.Event:
        if event.type not in _POINTER_EVENTS:
            return event
        # On a dense screen the pointer is reported in points, and the surface is in pixels.
        density = self._canvas.size[0] / self.native.size[0]
        at = self._canvas.to_stage((event.pos[0] * density, event.pos[1] * density))
        return pygame.Event(event.type, event.dict | {"pos": at})

    def run(self, shell: Shell) -> None:
        sys.setswitchinterval(THREAD_TURN_S)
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
