"""The grown-ups' corner: this week's practice, the settings, and files for the SLP."""

import time
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from roarbit.play.controls import Button, back_button, labelled, option
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.grown_ups.microphone_check import MicrophoneCheck
from roarbit.play.grown_ups.sharing import Sharing
from roarbit.play.grown_ups.sheet import LEFT, RIGHT, WIDTH, Sheet, action_rect, write
from roarbit.play.player import Player
from roarbit.play.scene import Scene
from roarbit.play.settings import LOUDEST
from roarbit.play.story import Story
from roarbit.practice import REST_NOTE
from roarbit.records import Child, Day, Records

if TYPE_CHECKING:
    from roarbit.play.game import Game

_BARS = FRect(LEFT, 235, WIDTH, 170)


class Week(Scene):
    def __init__(self, game: "Game", child: Child, edit: Callable[[], None]) -> None:
        super().__init__(game)
        self._child = child
        self._edit = edit
        self._days: list[Day] = []
        self._goal = 1
        self._resting = False

    def _load(self, records: Records) -> None:
        coach = Player.load(records, self._child).coach
        self._goal = coach.plan.daily_dose
        self._resting = coach.resting
        self._days = records.tallies.week(self._child, date.today())

    def play(self) -> Story[None]:
        yield from self.game.desk.do(self._load)

    def _resume(self) -> None:
        self.game.desk.submit(lambda records: records.children.update(self._child, resumed_at=time.time()))
        self.enter()

    def buttons(self) -> list[Button]:
        resume = [labelled("Go back to speaking", action_rect(1, 310), self._resume)] if self._resting else []
        return [labelled("Name, age, accent", action_rect(0, 310), self._edit), *resume]

    def draw(self, canvas: Canvas) -> None:
        if not self._days:
            return
        write(
            canvas, f"{self._child.name}'s tries each day. The goal is {self._goal}.", 150, bold=True, tall=36
        )
        most = max(self._goal, *(day.dose for day in self._days))
        goal_y = _BARS.bottom - _BARS.height * self._goal / most
        canvas.dots((LEFT - 14, goal_y), (RIGHT + 14, goal_y), "faint", gap=14, radius=2)
        for at, day in enumerate(self._days):
            x, tall = LEFT + WIDTH * (at + 0.5) / 7, max(6, _BARS.height * day.dose / most)
            fill = "go" if day.dose >= self._goal else "info" if day.dose else "mist"
            canvas.panel(FRect(x - 40, _BARS.bottom - tall, 80, tall), fill, radius=10, edge=0)
            canvas.text(str(day.dose), (x, _BARS.bottom - tall - 24), 24, plate="sheet")
            canvas.text("Today" if at == 6 else f"{day.day:%a}", (x, _BARS.bottom + 22), 22, "faint")
        good, judged = sum(day.good for day in self._days), sum(day.judged for day in self._days)
        minutes = sum(day.minutes for day in self._days)
        write(canvas, f"{good} of {judged} spoken tries were good, in {minutes:.0f} minutes of play.", 455)
        write(canvas, REST_NOTE * self._resting, 495, size=22, ink="accent", tall=66)


class Preferences(Scene):
    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        self._microphone = MicrophoneCheck(game, 400)

    def _turn_up(self, steps: int) -> None:
        game = self.game
        game.change_settings(volume=max(0, min(LOUDEST, game.settings.volume + steps)))
        game.narrator.effect("good")

    def buttons(self) -> list[Button]:
        game, settings = self.game, self.game.settings
        switches: dict[str, tuple[bool, Callable[[bool], None]]] = {
            "Less motion": (settings.reduced_motion, lambda on: game.change_settings(reduced_motion=on)),
            "Full screen": (settings.full_screen, lambda on: game.change_settings(full_screen=on)),
            "A grown-up judges": (game.grown_up_judges, partial(setattr, game, "grown_up_judges")),
        }
        return [
            Button("softer", box((LEFT + 200, 190), 68), partial(self._turn_up, -1), "minus", fill="mist"),
            Button("louder", box((RIGHT - 34, 190), 68), partial(self._turn_up, 1), "plus", fill="mist"),
            *(
                option(label, label, FRect(LEFT + 312 * at, 265, 296, 72), partial(switch, not on), chosen=on)
                for at, (label, (on, switch)) in enumerate(switches.items())
            ),
            *self._microphone.buttons(),
        ]

    def draw(self, canvas: Canvas) -> None:
        write(canvas, "Volume", 172, bold=True)
        for step in range(LOUDEST):
            rect = box((LEFT + 290 + 56 * step, 190), 44, 20 + 4 * step)
            canvas.panel(rect, "calm" if step < self.game.settings.volume else "mist", radius=9, edge=0)
        self._microphone.draw(canvas)


class Corner(Sheet):
    def __init__(
        self, game: "Game", child: Child, back: Callable[[], None], edit: Callable[[], None]
    ) -> None:
        super().__init__(game)
        self._back = back
        self._tabs = {
            "This week": Week(game, child, edit),
            "Settings": Preferences(game),
            "Your SLP": Sharing(game, child),
        }
        self.tab = self._tabs["This week"]

    def _open(self, tab: Scene) -> None:
        self.tab = tab
        tab.enter()

    def play(self) -> Story[None]:
        self.tab.enter()
        while True:
            if self.tab.story:
                next(self.tab.story, None)
            yield

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self.tab = self._tabs["Your SLP"]
        return self.tab.handle(event)

    def buttons(self) -> list[Button]:
        tabs = [
            option(
                name,
                name,
                FRect(LEFT + 312 * at, 52, 296, 68),
                partial(self._open, tab),
                chosen=tab is self.tab,
            )
            for at, (name, tab) in enumerate(self._tabs.items())
        ]
        return [*tabs, *self.tab.buttons(), back_button(self._back)]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.tab.draw(canvas)
