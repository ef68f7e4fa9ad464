"""The first screen: who is playing?"""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.particles import twinkle
from roarbit.play.scenes.picker import Picker
from roarbit.play.shell.controls import Button, back_button, labelled, round_button
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of, until
from roarbit.practice.plan import USUAL_SOUND
from roarbit.records import Child, DamagedError, Records
from roarbit.records.storage.database import awaiting_rescue
from roarbit.turns.badges import unarchived_badges
from roarbit.turns.worker import Worker

_UNDER_THE_TITLE = FRect(60, 320, 1160, 300)
_WHOLE_SCREEN = FRect(24, 116, 1232, 560)
_MOST_UNDER_THE_TITLE = 6
_NAMES_SHOWN_S = 120
_UNLOCK = FRect(420, 410, 440, 90)


def _load_children(records: Records) -> tuple[dict[Child, int], bool]:
    """The children with their badges, and whether the PIN guards them.

    Damaged records raise an error, so that they do not look like a first start.
    """
    found = unarchived_badges(records)
    if not found and (damaged := awaiting_rescue(records.database.folder)):
        raise DamagedError(damaged[-1])
    return found, records.pin.guards_children()


class WhoIsPlaying(Scene):
    def __init__(
        self,
        show: Show,
        worker: Worker,
        play_as: Callable[[Child], None],
        add_child: Callable[[], None],
        set_up_first: Callable[[], None],
        quit_game: Callable[[], None],
        live_session: Callable[[], None],
        ask_for_pin: Callable[[Callable[[], None]], None],
        show_again: Callable[[Scene], None],
    ) -> None:
        """At a clinic no name is shown until `ask_for_pin` calls back, and then only for a short while."""
        super().__init__(show)
        self._worker = worker
        self._play_as, self._add_child, self._set_up_first = play_as, add_child, set_up_first
        self._quit, self._live_session = quit_game, live_session
        self._ask_for_pin, self._show_again = ask_for_pin, show_again
        self._pin_was_given = self._is_locked = False
        self._picker = Picker(_UNDER_THE_TITLE, play_as)
        self._crew = crew_for(self.clock, USUAL_SOUND, ((330, 262), (950, 262)), 175)
        for alien in self._crew:
            alien.feel(Mood.WAVING)

    @property
    def _crowded(self) -> bool:
        return len(self._picker.badges) > _MOST_UNDER_THE_TITLE

    def play(self) -> Story[None]:
        found, is_guarded = yield from result_of(self._worker.submit(_load_children))
        if not found:
            return self._set_up_first()
        self._is_locked, self._pin_was_given = is_guarded and not self._pin_was_given, False
        if self._is_locked:
            self._picker.badges = {}
            return None
        self._picker = Picker(
            _WHOLE_SCREEN if len(found) > _MOST_UNDER_THE_TITLE else _UNDER_THE_TITLE, self._play_as
        )
        self._picker.badges = found
        shown_s = self.clock.now_s
        yield from self.narrator.say("who_is_playing")
        if is_guarded:
            yield from until(lambda: self.clock.now_s - shown_s > _NAMES_SHOWN_S)
            self._is_locked, self._picker.badges = True, {}
        return None

    def _unlocked(self) -> None:
        self._pin_was_given = True
        self._show_again(self)

    def handle(self, event: pygame.Event) -> bool:
        return self._crowded and self._picker.handle(event)

    def buttons(self) -> list[Button]:
        unlock = labelled("Choose a player", _UNLOCK, partial(self._ask_for_pin, self._unlocked), fill="go")
        return [
            *([unlock] if self._is_locked else self._picker.buttons(self.show)),
            round_button("group", (1114, 60), self._live_session),
            round_button("plus", (1218, 60), self._add_child),
            back_button(self._quit, "power"),
        ]

    def draw(self, canvas: Canvas) -> None:
        twinkle(canvas, self.clock, 600)
        if self._crowded:
            canvas.text("Roarbit", (640, 44), 54, "gold", outline=True)
            canvas.text(self._picker.hint, (640, 94), 22, "mist", bold=False)
        else:
            canvas.text("Roarbit", (640, 165 + 5 * self.clock.wave(3)), 124, "gold", outline=True)
            for alien in self._crew:
                alien.draw(canvas)
        if self._is_locked:
            canvas.text("A grown-up types the PIN first.", (640, 540), 26, "mist", bold=False)
        self._picker.draw(canvas)
