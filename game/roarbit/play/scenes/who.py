"""The first screen: who is playing?"""

import zlib
from collections.abc import Callable
from functools import partial

from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.particles import PARTY_COLOURS, twinkle
from roarbit.play.scenes.paging import Pages
from roarbit.play.scenes.treasures import treasure_file
from roarbit.play.shell.controls import Button, back_button, round_button
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of
from roarbit.practice.plan import USUAL_SOUND
from roarbit.records import Child
from roarbit.turns.worker import Worker

_BADGES = (12, 24, 25, 29, 48, 49, 50, 54, 55, 58, 84, 89, 120, 123, 126, 13)
"""The treasures that serve as children's pictures."""


def draw_badge(canvas: Canvas, child: Child, at: tuple[float, float], width: float) -> None:
    """A picture of their own, for children who cannot read their name."""
    number = zlib.crc32(child.id.encode())
    canvas.panel(
        box(at, width), PARTY_COLOURS[number // 97 % len(PARTY_COLOURS)], radius=200, edge=width / 30
    )
    canvas.picture(treasure_file(_BADGES[number % len(_BADGES)]), at, width * 0.8)


class WhoIsPlaying(Scene):
    def __init__(
        self,
        show: Show,
        worker: Worker,
        play_as: Callable[[Child], None],
        add_child: Callable[[], None],
        set_up_first: Callable[[], None],
        quit_game: Callable[[], None],
    ) -> None:
        super().__init__(show)
        self._worker = worker
        self._play_as, self._add_child, self._set_up_first, self._quit = (
            play_as,
            add_child,
            set_up_first,
            quit_game,
        )
        self._children: Pages[Child] = Pages([], 4)
        self._crew = crew_for(self.clock, USUAL_SOUND, ((330, 262), (950, 262)), 175)
        for alien in self._crew:
            alien.feel(Mood.WAVING)

    def play(self) -> Story[None]:
        self._children = Pages(
            (yield from result_of(self._worker.submit(lambda records: records.children.all()))), 4
        )
        if not self._children.shown:
            return self._set_up_first()
        return (yield from self.narrator.say("who_is_playing"))

    def _cards(self) -> list[tuple[Child, Button]]:
        shown = self._children.shown
        places = (box((640 + 240 * (at - (len(shown) - 1) / 2), 460), 216, 260) for at in range(len(shown)))
        return [
            (child, Button(child.id, rect, partial(self._play_as, child), radius=36))
            for child, rect in zip(shown, places, strict=True)
        ]

    def buttons(self) -> list[Button]:
        return [
            *(button for _, button in self._cards()),
            *self._children.buttons(460),
            round_button("plus", (1218, 60), self._add_child),
            back_button(self._quit, "power"),
        ]

    def draw(self, canvas: Canvas) -> None:
        twinkle(canvas, self.clock, 600)
        canvas.text("Roarbit", (640, 165 + 5 * self.clock.wave(3)), 124, "gold", outline=True)
        for alien in self._crew:
            alien.draw(canvas)
        for child, button in self._cards():
            rect = button.rect
            canvas.panel(rect, "paper", radius=36, lip=9)
            draw_badge(canvas, child, (rect.centerx, rect.top + 98), 156)
            canvas.text(child.label, (rect.centerx, rect.bottom - 48), 38, fit=(190, 60))
