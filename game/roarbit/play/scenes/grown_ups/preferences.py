"""The corner's tab for this computer's settings."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.scenes.grown_ups.microphone_check import MicrophoneCheck
from roarbit.play.scenes.grown_ups.sheet import LEFT, RIGHT, write
from roarbit.play.shell.controls import Button, option
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.settings import LOUDEST, Preferences


class PreferencesTab(Scene):
    def __init__(
        self, show: Show, preferences: Preferences, microphone_check: Callable[[float], MicrophoneCheck]
    ) -> None:
        super().__init__(show)
        self._preferences = preferences
        self._microphone = microphone_check(400)

    def _turn_up(self, steps: int) -> None:
        self._preferences.change(volume=max(0, min(LOUDEST, self._preferences.settings.volume + steps)))
        self.narrator.effect("good")

    def buttons(self) -> list[Button]:
        preferences, settings = self._preferences, self._preferences.settings
        switches: dict[str, tuple[bool, Callable[[bool], None]]] = {
            "Less motion": (settings.reduced_motion, lambda on: preferences.change(reduced_motion=on)),
            "Full screen": (settings.full_screen, lambda on: preferences.change(full_screen=on)),
            "A grown-up judges": (preferences.adult_judges, partial(setattr, preferences, "adult_judges")),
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
            canvas.panel(
                rect, "calm" if step < self._preferences.settings.volume else "mist", radius=9, edge=0
            )
        self._microphone.draw(canvas)
