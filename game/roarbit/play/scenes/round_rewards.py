"""After a round: the points, and the new things, which fly into the house. It moves on by itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame

from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas, between, box
from roarbit.play.draw.captain import draw_captain
from roarbit.play.draw.motion import accelerating, springy
from roarbit.play.draw.things import draw_thing
from roarbit.play.scenes.world_scene import CREW, WorldScene
from roarbit.play.shell.controls import Button, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, together, wait
from roarbit.practice import Prompt
from roarbit.turns.player import Player
from roarbit.world.home import Thing
from roarbit.world.state import World
from roarbit.world.toys import Toy

_MOST_SHOWN, _IN_A_ROW = 10, 5
_HOUSE = (1020, 230)
_GAP_S, _LOOK_S, _FLIGHT_S = 0.1, 1.5, 0.5


@dataclass(frozen=True)
class Score:
    points: int
    best_before: int | None

    @property
    def is_record(self) -> bool:
        return self.best_before is not None and self.points > self.best_before


class RoundRewards(WorldScene):
    def __init__(
        self,
        show: Show,
        player: Player,
        world: World,
        things: Sequence[Thing],
        score: Score | None,
        then: Callable[[], None],
    ) -> None:
        super().__init__(show, player, world)
        self.things = sorted(things, key=lambda thing: isinstance(thing.what, Prompt))[:_MOST_SHOWN]
        self.score = score
        self._then = then
        self._since_s, self._flown_s = self.clock.now_s, float("inf")
        self.backdrop = self.land("meadow")
        roles = zip(world.opened("crew", CREW)[::-1], ((1150, 660), (970, 690)), strict=False)
        self._crew = [self.alien(role, at, 180) for role, at in roles]

    def play(self) -> Story[None]:
        self.narrator.effect("word")
        for alien in self._crew:
            alien.feel(Mood.HAPPY, hops=4)
        lines = ["new_treasure"] * any(isinstance(thing.what, int) for thing in self.things)
        if self.score and self.score.is_record:
            self.show.particles.confetti((640, 110))
            lines = ["new_record"]
        if any(isinstance(thing.what, Toy) for thing in self.things):
            lines = ["new_toy"]
        yield from together(self.narrator.say(*lines), wait(self.clock, _LOOK_S + _GAP_S * len(self.things)))
        self._flown_s = self.clock.now_s
        self.narrator.effect("whoosh")
        yield from wait(self.clock, _FLIGHT_S + _GAP_S * len(self.things) / 2 + 0.2)
        self._then()

    def buttons(self) -> list[Button]:
        return [round_button("next", (1206, 70), self._then, fill="go", size=104, key=pygame.K_ESCAPE)]

    def draw(self, canvas: Canvas) -> None:
        clock, count = self.clock, len(self.things)
        canvas.art("bits/rays", (640, 350), 620, alpha=0.8 + 0.2 * clock.wave(1.5))
        draw_captain(canvas, self.outfit, (150, 530 - 14 * abs(clock.wave(0.9))), 200)
        for alien in self._crew:
            alien.draw(canvas)
        side = 230 if count <= 3 else 140
        for at, thing in enumerate(self.things):
            row, column = divmod(at, _IN_A_ROW)
            across = min(_IN_A_ROW, count - row * _IN_A_ROW)
            start = (
                640 + (side + 14) * (column - (across - 1) / 2),
                350 - 60 * (count > _IN_A_ROW) + 152 * row,
            )
            flown = clock.since(self._flown_s + at * _GAP_S / 2, _FLIGHT_S, accelerating)
            place = between(start, _HOUSE, flown, arc=90)
            zoom = clock.since(self._since_s + at * _GAP_S, 0.35, springy) * (1 - flown)
            canvas.panel(box(place, side), "paper", radius=200, zoom=zoom)
            draw_thing(canvas, self.player, thing, place, side * 0.7, zoom)
        if self.score:
            self._draw_score(canvas, self.score, 104 if count else 340)

    def _draw_score(self, canvas: Canvas, score: Score, y: float) -> None:
        zoom = self.clock.since(self._since_s, 0.4, springy)
        told = self.older and score.best_before is not None
        canvas.panel(box((640, y + 18 * told), 400, 120 + 36 * told), "glass", radius=44, zoom=zoom)
        written = canvas.text(str(score.points), (682, y), 84, "gold", fit=(240, 110), zoom=zoom)
        canvas.art("bits/gem", (written.left - 52, y), 84, zoom=zoom)
        if score.is_record:
            canvas.icon("trophy", (900, y), 110, "gold", zoom=zoom)
        if told:
            words = "New record. It was" if score.is_record else "Your record is"
            canvas.text(f"{words} {score.best_before}.", (640, y + 64), 26, "paper", zoom=zoom)
