"""A tour of the parts of the mouth, in which the child touches each part in turn."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.mouth.picture import MouthPicture, blend
from roarbit.play.shell.controls import Button, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, until, wait
from roarbit_scoring.phonetics.mouth import Pose
from roarbit_scoring.phonetics.teaching import mouth_of

_PICTURE = FRect(310, 96, 840, 560)
_PATIENCE_S = 3.0
_REST = Pose()
_MOVES = {
    "tip": structs.replace(_REST, blade=(252, 192), tip=(278, 166), jaw=0.5),
    "middle": structs.replace(_REST, middle=(206, 140), blade=(258, 172)),
    "back": structs.replace(_REST, back=(132, 146), middle=(196, 160)),
    "root": structs.replace(_REST, root=(78, 278), tip=(280, 218)),
    "sides": structs.replace(_REST, sides=1),
    "ridge": structs.replace(_REST, blade=(254, 186), tip=(287, 164), jaw=0.5),
    "lips": structs.replace(_REST, rounding=1),
    "teeth": structs.replace(_REST, jaw=0, smile=1),
}
"""The pose that shows off each part's movement."""


class Tour:
    def __init__(self, show: Show, sound: str) -> None:
        self.wanted = False
        """True from when the tour is asked for until it has been finished or skipped."""
        self.part: str | None = None
        self._show = show
        self._parts = mouth_of(sound).parts
        self._met: list[str] = []
        self._shown_s = 0.0

    def play(self) -> Story[None]:
        """Runs the tour if it is wanted, resuming after a pause. It waits only briefly for a touch."""
        for _ in self._meet_each():
            if not self.wanted:
                self._show.narrator.hush()
                break
            yield
        self.wanted, self.part, self._met = False, None, []

    def _meet_each(self) -> Story[None]:
        clock, narrator = self._show.clock, self._show.narrator
        if self.wanted and self.part is None:
            yield from narrator.say("lesson.tour")
        for part in [part for part in self._parts if self.wanted and part not in self._met]:
            self.part, self._shown_s = part, clock.now_s
            yield from narrator.say(f"part.{part}")
            yield from until(partial(self._is_over, clock.now_s + _PATIENCE_S))
            self._met.append(part)
        yield from wait(clock, 0.3 * self.wanted)

    def _is_over(self, deadline_s: float) -> bool:
        return self.part in self._met or self._show.clock.now_s > deadline_s

    def _touch(self, part: str) -> None:
        self._met.append(part)
        self._show.narrator.effect("word")
        self._show.particles.puffs(self._spots(part, self._pose())[0], ink="gold")

    @staticmethod
    def _spots(part: str, pose: Pose) -> list[Point]:
        return [at for at, _ in MouthPicture(_PICTURE, part).rings(pose)]

    def _skip(self) -> None:
        self.wanted = False

    def button(self, then: Callable[[], object]) -> Button:
        """The button that asks for the tour, and then calls `then`."""

        def press() -> None:
            self.wanted = True
            then()

        return round_button("mouth", (1118, 60), press)

    def buttons(self) -> list[Button]:
        part, skip = self.part, round_button("next", (1212, 600), self._skip)
        if part is None or part in self._met:
            return [skip]
        spots = self._spots(part, blend(_REST, _MOVES[part], 0.5))
        touches = [
            Button(f"{part} {number}", box(at, 130), partial(self._touch, part), first=True)
            for number, at in enumerate(spots)
        ]
        return [*touches, skip]

    def _pose(self) -> Pose:
        clock = self._show.clock
        share = 1 if clock.reduced_motion else 0.5 + 0.5 * clock.wave(1.8, -0.25 - self._shown_s / 1.8)
        return blend(_REST, _MOVES[self.part], share) if self.part else _REST

    def draw(self, canvas: Canvas) -> None:
        clock, pose, picture = self._show.clock, self._pose(), MouthPicture(_PICTURE, self.part or "lips")
        picture.draw(canvas, clock, pose)
        for number, part in enumerate(self._parts):
            at = (740 + 150 * (number - (len(self._parts) - 1) / 2), 50)
            paint = "gold" if part == self.part else "paper" if part in self._met else "mist"
            canvas.panel(box(at, 140, 54), paint, edge=6 if part == self.part else 3)
            canvas.text(part, (at[0] + 12 * (part in self._met), at[1]), 26)
            if part in self._met:
                canvas.icon("check", (at[0] - 48, at[1]), 24)
        if self.part:
            picture.point_out(canvas, clock, pose)
            if self.part not in self._met:
                x, y = self._spots(self.part, pose)[0]
                canvas.art("bits/pointer", (x + 10, y + 66 + 6 * clock.wave(0.7)), 66)
