"""The SLP's keys in any scene of a live session, and the panel that shows them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.lesson.scene import LessonScene
from roarbit.play.scenes.mission.scene import MissionScene
from roarbit.play.scenes.turn_scene import TurnScene
from roarbit.play.shell.controls import Button, labelled, option, round_button
from roarbit.records import Cueing
from roarbit.turns.live_session import LiveSession
from roarbit.turns.states import Event, State

_CUEING = {Cueing.NONE: "No cue", Cueing.SOME: "Some", Cueing.FULL: "Full"}
_PANEL = FRect(640, 112, 620, 400)
_NOTICE_S = 2.5


class Control(NamedTuple):
    key: str
    label: str
    press: Callable[[], object]


class SlpControls(TurnScene):
    """A mixin: list it before a `TurnScene` subclass among the bases, and set `session`."""

    session: LiveSession
    _is_panel_open = False
    _notice = "", 0.0

    def controls(self) -> list[Control]:
        cues = "Cues: off" if self.session.is_muted else "Cues: on"
        return [Control("s", "Skip the word", self._skip), Control("m", cues, self._toggle_cues)]

    def show_notice(self, text: str) -> None:
        self._notice = text, self.clock.now_s + _NOTICE_S

    def withdraw_prompt(self) -> None:
        """Withdraws the prompt that waits for an answer. One that has been answered runs its course."""
        if self.turns.can(Event.WITHDRAW):
            self.turns.withdraw()

    def _skip(self) -> None:
        if self.turns.can(Event.WITHDRAW) or self.turns.state is State.IDLE:
            self.seat.mission.skip()
            self.withdraw_prompt()

    def _toggle_cues(self) -> None:
        self.session.is_muted = not self.session.is_muted
        self.show_notice(
            "The aliens leave the cues to you." if self.session.is_muted else "The aliens give cues."
        )

    def _set_cueing(self, cueing: Cueing) -> None:
        self.session.cueing[self.player.child.id] = cueing
        self._follow_session()

    def _follow_session(self) -> None:
        self.seat.cueing = self.session.cueing.get(self.player.child.id, Cueing.NONE)
        self.seat.mission.gives_cues = not self.session.is_muted

    def update(self) -> None:
        self._follow_session()
        super().update()

    def handle(self, event: pygame.Event) -> bool:
        for control in self.controls() if event.type == pygame.KEYDOWN else ():
            if event.key == ord(control.key):
                control.press()
                return True
        return super().handle(event)

    def _cueing_buttons(self) -> list[Button]:
        return [
            replace(
                option(
                    f"cueing {each}",
                    f"{label} ({7 + at})",
                    FRect(700 + 186 * at, 668, 176, 48),
                    partial(self._set_cueing, each),
                    chosen=each == self.seat.cueing,
                ),
                keys=(pygame.K_7 + at,),
            )
            for at, (each, label) in enumerate(_CUEING.items())
        ]

    def buttons(self) -> list[Button]:
        toggle = round_button(
            "gear", (36, 686), partial(setattr, self, "_is_panel_open", not self._is_panel_open), size=56
        )
        panel = [
            labelled(
                f"{each.label} ({each.key.upper()})",
                FRect(_PANEL.left + 16 + 300 * (at % 2), _PANEL.top + 16 + 75 * (at // 2), 288, 66),
                each.press,
            )
            for at, each in enumerate(self.controls() if self._is_panel_open else ())
        ]
        own = [each for each in super().buttons() if not (panel and each.rect.colliderect(self._panel_rect))]
        return [*own, *self._cueing_buttons() * (self.turns.state is State.JUDGING), toggle, *panel]

    @property
    def _panel_rect(self) -> FRect:
        return FRect(_PANEL.topleft, (_PANEL.width, 23 + 75 * -(-len(self.controls()) // 2)))

    def draw_adult_note(self, canvas: Canvas) -> None:
        if self.turns.state is State.JUDGING:
            canvas.text("Correct (1), close (2), not yet (3)", (500, 692), 22, "paper", plate="night")
            self.draw_recording(canvas)
        if self._is_panel_open:
            canvas.panel(self._panel_rect, "sheet", radius=24)
        text, until_s = self._notice
        if self.clock.now_s < until_s:
            canvas.text(text, (720, 52), 26, "paper", plate="night", fit=(700, 40))


class LiveLesson(SlpControls, LessonScene):
    def controls(self) -> list[Control]:
        """A lesson's step comes again until it is passed, so there is nothing to skip."""
        return [each for each in super().controls() if each.key != "s"]


class LiveMission(SlpControls, MissionScene):
    """Minimal pairs or a probe, for one child."""
