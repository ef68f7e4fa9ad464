"""The choice of microphone, with a level to watch."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from roarbit.audio.devices import microphone_names
from roarbit.audio.listener import Listener, Microphone
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.scenes.grown_ups.sheet import LEFT, RIGHT, WIDTH, write
from roarbit.play.shell.controls import Button, labelled
from roarbit.play.shell.settings import Preferences

_BARS = 20
_TEST_WIDTH = 270
_HEARD_FROM = 0.5
_STATES = {
    Microphone.OPENING: "Opening the microphone...",
    Microphone.MISSING: "No microphone was found. Plug one in, or choose another.",
    Microphone.DENIED: "Windows does not let Roarbit use the microphone. Allow it in Settings.",
    Microphone.MUTE: "No sound has come from this microphone yet. Say hello.",
    Microphone.LIVE: "Say hello from where the child sits. The bars should pass half way.",
}


class MicrophoneCheck:
    """A widget that is 190 stage units tall, and starts at `top` on the sheet."""

    def __init__(
        self,
        listener: Listener,
        preferences: Preferences,
        top: float,
        test_room: Callable[[], None] | None = None,
    ) -> None:
        self._test_room = test_room
        self._listener = listener
        self._preferences = preferences
        self._top = top
        self._heard = False

    def _choose(self, step: int) -> None:
        chosen, names = self._preferences.settings.microphone, ["", *microphone_names()]
        at = names.index(chosen) if chosen in names else 0
        self._preferences.change(microphone=names[(at + step) % len(names)])
        self._listener.reopen()
        self._heard = False

    def buttons(self) -> list[Button]:
        arrows = [
            Button(
                f"microphone {icon}",
                box((x, self._top + 34), 68),
                partial(self._choose, step),
                icon,
                fill="mist",
            )
            for icon, x, step in (("back", LEFT + 34, -1), ("next", RIGHT - 34, 1))
        ]
        if not self._test_room:
            return arrows
        rect = FRect(RIGHT - _TEST_WIDTH, self._top + 84, _TEST_WIDTH, 60)
        return [*arrows, labelled("Test the room", rect, self._test_room, icon="ear")]

    def draw(self, canvas: Canvas) -> None:
        listener, top = self._listener, self._top
        self._heard |= listener.loudness > _HEARD_FROM
        plate = FRect(LEFT + 84, top, WIDTH - 168, 68)
        canvas.panel(plate, "paper", radius=18, edge=3, line="mist")
        canvas.icon("microphone", (plate.left + 38, plate.centery), 40)
        name = self._preferences.settings.microphone or "The computer's own choice"
        canvas.text(name, plate.center, 26, fit=(plate.width - 150, 60))
        step = (WIDTH - (_TEST_WIDTH + 12) * bool(self._test_room)) / _BARS
        for bar in range(_BARS):
            rect = FRect(LEFT + bar * step, top + 94, step - 8, 40)
            canvas.panel(rect, "go" if listener.loudness * _BARS > bar + 0.5 else "mist", radius=9, edge=0)
        works = self._heard and listener.microphone is Microphone.LIVE
        write(canvas, "The microphone works." if works else _STATES[listener.microphone], top + 156)
