"""For a family with no SLP: the child names a few pictures, and a grown-up says how each sounded."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.sheet import LEFT, RIGHT, Sheet, action_rect, write
from roarbit.play.shell.controls import Button, back_button, labelled
from roarbit.play.shell.scene import Show
from roarbit.practice import picture_file
from roarbit.practice.content.pictures import picture_of
from roarbit.practice.short_form import OTHERWISE, RIGHT_SOUND, advice, questions, start_from

_WIDTH = 440


class SoundCheck(Sheet):
    title = "Where to start"

    def __init__(
        self, show: Show, age: int | None, chosen: Callable[[str, str | None], None], back: Callable[[], None]
    ) -> None:
        super().__init__(show)
        self._age, self._chosen, self._back = age, chosen, back
        self._answers: list[str] = []

    def _undo(self) -> None:
        if self._answers:
            self._answers.pop()
        else:
            self._back()

    def buttons(self) -> list[Button]:
        if len(self._answers) == len(questions()):
            start = start_from(self._answers)
            onward = (
                (f"Start with {start[0]}", partial(self._chosen, *start)) if start else ("Back", self._back)
            )
            return [
                labelled(onward[0], action_rect(0, 300), onward[1], fill="go", first=True),
                back_button(self._undo),
            ]
        asked = questions()[len(self._answers)]
        answers = {
            "It sounded right": RIGHT_SOUND,
            f'Like "{asked.sounds_like}"': asked.instead,
            f"Another wrong {asked.sound}": OTHERWISE,
        }
        return [
            *(
                labelled(
                    label,
                    FRect(RIGHT - _WIDTH, 250 + 96 * at, _WIDTH, 80),
                    partial(self._answers.append, said),
                )
                for at, (label, said) in enumerate(answers.items())
            ),
            back_button(self._undo),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if len(self._answers) == len(questions()):
            y = 140.0
            for at, text in enumerate(advice(self._answers, self._age)):
                y = write(canvas, text, y, size=25, bold=not at).bottom + 16
            return
        asked = questions()[len(self._answers)]
        write(canvas, f'Ask your child to name the picture. Listen only to the "{asked.sound}" sound.', 140)
        if picture := picture_file(picture_of(asked.word)):
            canvas.picture(picture, (LEFT + 210, 360), 300)
        canvas.text(asked.word, (LEFT + 210, 545), 40)
        write(canvas, f"{len(self._answers) + 1} of {len(questions())}", 600, size=22, ink="faint")
